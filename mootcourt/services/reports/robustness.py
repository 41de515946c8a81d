"""The judgment paper's Tables 1 to 5. Its models are kept in a folder, so it resumes."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from core.attacks.levels import LEVELS
from core.errors import MootcourtError
from core.judgment.card import ScoreUnderAttack
from core.judgment.config import ModelConfig
from core.judgment.folder import CARD, read_card
from core.progress import Progress, within
from core.robustness.lines import lines_for
from core.robustness.report import Line, Report
from core.robustness.settings import ReportSettings
from mootcourt import __version__
from mootcourt.presentation.wording import design_name
from mootcourt.services.classification import training
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.reports import reports
from mootcourt.services.reports.evaluator import Evaluator
from mootcourt.services.storage.runs import digest
from trainers.classifiers.settings import TrainingSettings


def make_report(
    sources: Sequence[Data],
    settings: ReportSettings,
    design: ModelConfig,
    training_settings: TrainingSettings,
    trained: Sequence[str],
    folder: Path,
    progress: Progress,
    update_cards: bool = False,
) -> Report:
    """Of the `trained` models or, without any, of the grid. One that fails is listed."""
    if trained and len(sources) > 1:
        raise MootcourtError("Trained models are measured on one data set at a time.")
    for source in sources:
        if not any(case.split == "test" for case in source.cases):
            raise MootcourtError(f"{source.notes.name} has no test split.")
    grid = [] if trained else list(_grid(settings, design, training_settings))
    report = Report(mootcourt=__version__, settings=settings, lines=[])
    with reports.writing_to(folder, reports.REPORT):
        for source in sources:
            folders: dict[Path, str | None] = {
                models.find_folder(name): _short(name, trained) for name in trained
            }
            data = digest(*((digest(c.text), c.label, c.split) for c in source.cases))
            for plan in (training.Plan(source, *cell) for cell in grid):
                try:
                    folders[_trained(plan, data, folder, progress)] = None
                except MootcourtError as error:
                    name = f"{design_name(plan.design)}, {plan.settings.method}"
                    report.failures.append(
                        f"{source.notes.name}, {name}, seed {plan.settings.seed}: {error}"
                    )
            if folders:
                evaluator = Evaluator(
                    source, read_card(next(iter(folders))), settings, folder, progress
                )
                evaluated = evaluator.evaluate(folders)
                runs = [answers for _, answers in evaluated]
                report.lines.extend(lines_for(evaluator.test, runs, settings.max_edits))
                for model, answers in evaluated if update_cards else ():
                    _put_on_card(model, next(lines_for(evaluator.test, [answers], 0)))
            if report.lines:
                reports.write(folder, report)
    if not report.lines:
        raise MootcourtError(f"No model could be trained. {report.failures[0]}")
    return report


def _short(model: str, every: Sequence[str]) -> str:
    """A folder's last name, unless another model has it too."""
    name = Path(model).name
    return name if sum(Path(other).name == name for other in set(every)) == 1 else model


def _put_on_card(folder: Path, line: Line) -> None:
    scores = tuple(
        ScoreUnderAttack(
            data=line.data,
            level=level,
            cases=found.score.cases,
            accuracy=found.score.accuracy.value,
            balanced_accuracy=found.score.balanced_accuracy,
        )
        for level in LEVELS
        if (found := line.under(level))
    )
    read_card(folder).model_copy(update={"under_attack": scores}).write(folder / CARD)


def _grid(
    settings: ReportSettings, design: ModelConfig, common: TrainingSettings
) -> Iterator[tuple[ModelConfig, TrainingSettings]]:
    for encoder, architecture, method, seed in product(
        settings.encoders, settings.architectures, settings.methods, settings.seeds
    ):
        if method != "natural" and common.natural_epochs >= common.epochs:
            raise MootcourtError("The natural epochs leave no epoch for hardening.")
        yield (
            design.model_copy(update={"encoder": encoder, "architecture": architecture}),
            common.model_copy(update={"method": method, "seed": seed}),
        )


def _trained(plan: training.Plan, data: str, folder: Path, progress: Progress) -> Path:
    mark = digest(data, plan.source.notes.rule, plan.design, plan.settings)
    destination = folder / "models" / f"{plan.settings.method}-{mark}"
    if not (destination / CARD).exists():
        name = f"{design_name(plan.design)}, {plan.settings.method}"
        training.train(plan, destination, False, within(name, progress))
    return destination
