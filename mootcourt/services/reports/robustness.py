"""The judgment paper's Tables 1 to 5. Its models are kept in a folder, so it resumes."""

from collections.abc import Iterator, Sequence
from itertools import product
from pathlib import Path

from core.attacks.levels import CONDITIONS
from core.errors import MootcourtError
from core.judgment.card import ScoreUnderAttack
from core.judgment.config import ModelConfig
from core.judgment.folder import BASELINE, CARD, baseline_of, read_card
from core.progress import Progress, within
from core.robustness.lines import lines_for
from core.robustness.report import Line, Report
from core.robustness.settings import ReportSettings
from mootcourt import __version__
from mootcourt.presentation.model_wording import design_name
from mootcourt.services.classification import training
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.models.models import Named
from mootcourt.services.reports import reports
from mootcourt.services.reports.evaluator import Evaluator
from mootcourt.services.storage.runs import digest
from trainers.classifiers.settings import TrainingSettings

Names = dict[Named, str | None]


def make_report(
    sources: Sequence[Data],
    settings: ReportSettings,
    design: ModelConfig,
    training_settings: TrainingSettings,
    trained: Sequence[Named],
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
            named: Names = {m: _short(m, trained) for m in trained}
            data = digest(*((digest(c.text), c.label, c.split) for c in source.cases))
            for plan in (training.Plan(source, *cell) for cell in grid):
                try:
                    named[str(_trained(plan, data, folder, progress))] = None
                except MootcourtError as error:
                    name = f"{design_name(plan.design)}, {plan.settings.method}"
                    report.failures.append(
                        f"{source.notes.name}, {name}, seed {plan.settings.seed}: {error}"
                    )
            for asked in _by_question(_with_baseline(named)) if named else ():
                evaluator = Evaluator(source, asked, settings, folder, progress)
                evaluated = evaluator.evaluate()
                runs = [answers for _, answers in evaluated]
                report.lines.extend(lines_for(evaluator.test, runs, settings.max_edits))
                report.left_out.extend(evaluator.left_out)
                for model, answers in evaluated if update_cards else ():
                    _put_on_card(model, next(lines_for(evaluator.test, [answers], 0)))
            if report.lines:
                reports.write(folder, report)
    if not report.lines:
        raise MootcourtError(f"No model could be trained. {report.failures[0]}")
    return report


def _short(model: Named, every: Sequence[Named]) -> str:
    """A folder's last name, unless another model has it too."""
    if not isinstance(model, str):
        return model.name
    name = Path(model).name
    return name if sum(Path(str(other)).name == name for other in set(every)) == 1 else model


def _with_baseline(named: Names) -> Names:
    """The first model's is examined too."""
    first, name = next(iter(named.items()))
    folder, asked = models.folder_of(first), models.find_card(first).asked
    if not (folder and (folder / BASELINE).is_dir()) or folder / BASELINE in map(
        models.folder_of, named
    ):
        return named
    baseline = models.with_question(str(folder / BASELINE), asked.label if asked else None)
    return named | {baseline: name and baseline_of(models.without_question(name)[0])}


def _by_question(named: Names) -> Iterator[Names]:
    """A multi-label model is asked each of its questions in turn."""
    card = models.find_card(next(iter(named)))
    for label in card.labels if card.questions else [None]:
        yield {
            models.with_question(model, label)
            if isinstance(model, str)
            else model.asking(label): name
            for model, name in named.items()
        }


def _put_on_card(model: Named, line: Line) -> None:
    """Its scores on other questions stay."""
    if not ((folder := models.folder_of(model)) and (folder / CARD).exists()):
        return
    card = read_card(folder)
    scores = tuple(s for s in card.under_attack if card.questions and s.data != line.data) + tuple(
        ScoreUnderAttack(
            data=line.data,
            level=level,
            cases=found.score.cases,
            accuracy=found.score.accuracy.value,
            balanced_accuracy=found.score.balanced_accuracy,
        )
        for level in CONDITIONS
        if (found := line.under(level))
    )
    card.model_copy(update={"under_attack": scores}).write(folder / CARD)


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
            common.model_copy(update={"method": method, "seed": seed, "combine": False}),
        )


def _trained(plan: training.Plan, data: str, folder: Path, progress: Progress) -> Path:
    mark = digest(data, plan.source.notes.rule, plan.design, plan.settings)
    destination = folder / "models" / f"{plan.settings.method}-{mark}"
    if not (destination / CARD).exists():
        name = f"{design_name(plan.design)}, {plan.settings.method}"
        training.train(plan, destination, False, within(name, progress))
    return destination
