"""Training a grid of models and attacking each. All of it is kept in a folder, so it resumes."""

import hashlib
import json
import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, select
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.design import Design
from core.judgment.folder import BASELINE, CARD
from core.judgment.metrics import Labels
from core.progress import Progress, within
from core.robustness import paper
from core.robustness.lines import Answers, Exam, lines_for
from core.robustness.report import Report
from core.robustness.settings import ReportSettings
from core.text.files import replacing
from mootcourt import __version__
from mootcourt.services import models, reports, training
from mootcourt.services.campaigns import Campaign
from mootcourt.services.datasets import Data
from mootcourt.services.evaluation import score_texts
from mootcourt.services.wording import count, duration, encoder_name
from trainers.settings import TrainingSettings


def make_report(
    sources: Sequence[Data],
    settings: ReportSettings,
    design: Design,
    training_settings: TrainingSettings,
    trained: Sequence[str],
    folder: Path,
    progress: Progress,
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
            folders = list(map(models.find_folder, trained))
            for plan in (training.Plan(source, *cell) for cell in grid):
                try:
                    folders.append(_trained(plan, folder, progress))
                except MootcourtError as error:
                    name = f"{_model_name(plan.design)}, {plan.settings.method}"
                    report.failures.append(
                        f"{source.notes.name}, {name}, seed {plan.settings.seed}: {error}"
                    )
            if folders:
                examiner = _Examiner(
                    source, models.find_card(str(folders[0])), settings, folder, progress
                )
                report.lines.extend(
                    lines_for(examiner.test, examiner.examine(folders), settings.max_edits)
                )
            reports.write(folder, report)
    return report


def _grid(
    settings: ReportSettings, design: Design, common: TrainingSettings
) -> Iterator[tuple[Design, TrainingSettings]]:
    for encoder, architecture, method, seed in product(
        settings.encoders, settings.architectures, settings.methods, settings.seeds
    ):
        if method != "natural" and common.natural_epochs >= common.epochs:
            raise MootcourtError("The natural epochs leave no epoch for hardening.")
        yield (
            design.model_copy(update={"encoder": encoder, "architecture": architecture}),
            common.model_copy(update={"method": method, "seed": seed}),
        )


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, default=repr).encode()).hexdigest()[:12]


def _trained(plan: training.Plan, folder: Path, progress: Progress) -> Path:
    cases = [(_digest(case.text), case.label, case.split) for case in plan.source.cases]
    mark = _digest(cases, plan.source.notes.rule, plan.design, plan.settings)
    destination = folder / "models" / f"{plan.settings.method}-{mark}"
    if not (destination / CARD).exists():
        name = f"{_model_name(plan.design)}, {plan.settings.method}"
        training.train(plan, destination, False, within(name, progress))
    return destination


def _model_name(design: Design) -> str:
    if design.architecture == "linear":
        return "TF-IDF baseline"
    encoder = encoder_name(design.resolved().encoder)
    return (
        f"H-BERT on {encoder}"
        if design.architecture == "hierarchical"
        else f"{encoder}, {design.keep} {design.chunk_tokens} tokens"
    )


class _Examiner:
    """Puts the same test cases, in one seeded order, to every model of a data set."""

    def __init__(
        self, source: Data, card: Card, settings: ReportSettings, folder: Path, progress: Progress
    ) -> None:
        self._settings, self._folder, self._progress = settings, folder, progress
        test = [case for case in source.cases if case.split == "test"]
        test = select(random.Random(0).sample(test, len(test)), card.data.rule)
        self._cases = [case for case in test if not training.is_emptied(case, card.data.rule)]
        self._cases = self._cases[: card.training.settings.get("max_cases")]
        self.test = Exam(
            source.notes.name,
            card.labels,
            np.array([card.label_index(case.required_label()) for case in self._cases]),
            np.array([case.subset or "" for case in self._cases]),
        )

    def examine(self, folders: Sequence[Path]) -> list[Answers]:
        """Natural models first, as the others are shown their adversarial examples."""
        baseline = [folders[0] / BASELINE] if (folders[0] / BASELINE).is_dir() else []
        ordered = sorted(
            folders, key=lambda folder: _method(models.find_card(str(folder))) != "natural"
        )
        found, examples = [], dict[tuple[str, int | None], list[str]]()
        for folder in [*ordered, *baseline]:
            model = models.load(str(folder), self._progress)
            if model.card.labels != tuple(self.test.labels):
                raise MootcourtError(f"The model {folder.name} has other labels than the first.")
            answers, texts = self._answers(model)
            seed = model.card.training.settings.get("seed")
            if answers.method == "natural":
                examples[answers.model, seed] = examples[answers.model, None] = texts
            elif earlier := examples.get(
                (answers.model, seed), examples.get((answers.model, None))
            ):
                pairs = zip(self._cases, earlier, strict=False)
                replayed = select(
                    [replace(c, text=text) for c, text in pairs], model.card.data.rule
                )
                answers = replace(answers, replayed=self._predict(model, replayed))
            found.append(answers)
        return found

    def _answers(self, model: models.Model) -> tuple[Answers, list[str]]:
        settings, card, record = self._settings, model.card, model.card.training
        cases = self._cases[: settings.cases]
        fresh = self._attack(model, cases, settings.attack("guided"))
        few = cases[: settings.black_box_cases] if _method(card) else []
        blind = self._attack(model, few, settings.attack("paper")) if few else []
        answers = Answers(
            model=_model_name(card.design),
            counterpart=paper.counterpart(card.design),
            method=_method(card),
            is_smoke_run=record.settings.get("preset") == "smoke",
            made=f"{count(record.cases, 'case')}, {duration(record.seconds)} on {record.hardware}",
            clean=self._predict(model, self._cases),
            fresh=np.array([result.after.label for result in fresh]),
            edits=np.array([len(result.edits) for result in fresh]),
            black_box=np.array([result.after.label for result in blind]) if blind else None,
        )
        return answers, [result.adversarial_text for result in fresh]

    def _predict(self, model: models.Model, cases: Sequence[Case]) -> Labels:
        texts = [case.document().text for case in cases]
        file = self._folder / "predictions" / f"{_digest(model.sha256, texts)}.json"
        if not file.exists():
            scores = score_texts(model.classifier, texts, "Scoring cases", self._progress)
            file.parent.mkdir(exist_ok=True)
            with replacing(file) as unfinished:
                unfinished.write_text(json.dumps(scores.argmax(-1).tolist()))
        return np.array(json.loads(file.read_text()))

    def _attack(
        self, model: models.Model, cases: Sequence[Case], settings: AttackSettings
    ) -> list[AttackResult]:
        results: list[AttackResult] = []

        def overall(*_: object) -> None:
            self._progress(
                f"Attacking {model.folder.name} ({settings.recipe})", len(results), len(cases)
            )

        folder = (
            self._folder / "attacks" / f"{model.folder.name}-{model.sha256[:8]}-{settings.recipe}"
        )
        for result in Campaign(replace(model, name=model.folder.name), settings, False, folder).run(
            cases, overall
        ):
            if isinstance(result, MootcourtError):
                raise MootcourtError(f"Case {cases[len(results)].id} cannot be attacked. {result}")
            results.append(result)
        return results


def _method(card: Card) -> str | None:
    return (
        None
        if card.design.architecture == "linear"
        else card.training.settings.get("method", "natural")
    )
