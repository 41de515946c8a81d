"""Scoring and attacking a report's models. Every answer is kept in its folder, so it resumes."""

import json
import random
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.attacks.levels import LEVELS, Level
from core.datasets.cases import Case, select
from core.errors import MootcourtError
from core.estimate import Labels
from core.judgment.card import Card
from core.judgment.folder import BASELINE, baseline_of, read_card
from core.progress import Progress, pinned
from core.robustness import paper
from core.robustness.lines import EvaluationSet, Predictions
from core.robustness.series import method_of, natural_twin, series_of
from core.robustness.settings import ReportSettings
from core.robustness.worst_case import Trial, WorstCase, worst_case
from core.text.files import replacing
from mootcourt.presentation.wording import count, design_name, duration
from mootcourt.services.attacks.campaigns import Campaign
from mootcourt.services.classification.evaluation import score_texts
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.storage.runs import digest


class AdversarialText(NamedTuple):
    attempt: Trial
    text: str


class Evaluator:
    """Puts the same test cases, in one seeded order, to every model of a data set."""

    def __init__(
        self, source: Data, card: Card, settings: ReportSettings, folder: Path, progress: Progress
    ) -> None:
        self._settings, self._folder, self._progress = settings, folder, progress
        test = [case for case in source.cases if case.split == "test"]
        test = select(random.Random(0).sample(test, len(test)), card.data.rule)
        self._cases = [case for case in test if not case.misfit(card.data.rule)]
        self._cases = self._cases[: card.training.settings.get("max_cases")]
        self.test = EvaluationSet(
            source.notes.name,
            card.labels,
            np.array([card.label_index(case.required_label()) for case in self._cases]),
            np.array([case.subset or "" for case in self._cases]),
        )

    def evaluate(self, names: Mapping[Path, str | None]) -> list[tuple[Path, Predictions]]:
        """`names` has each model's folder. The first one's baseline is examined too."""
        first, name = next(iter(names.items()))
        if (first / BASELINE).is_dir():
            names = {**names, first / BASELINE: name and baseline_of(name)}
        cards = {folder: read_card(folder) for folder in names}
        series, found, examples = series_of(cards), [], dict[Path | None, list[AdversarialText]]()
        # Natural models come first, as the others are shown their adversarial examples.
        for folder in sorted(cards, key=lambda folder: method_of(cards[folder]) != "natural"):
            if cards[folder].labels != tuple(self.test.labels):
                raise MootcourtError(f"The model {folder.name} has other labels than the first.")
            natural = natural_twin(cards[folder], cards, series)
            model = models.load(str(folder), self._progress)
            answers, examples[folder] = self._predictions(model, examples.get(natural, []))
            base = series[natural] if natural else None
            found.append(
                (folder, replace(answers, name=names[folder], series=series[folder], natural=base))
            )
        return found

    def _predictions(
        self, model: models.Model, earlier: list[AdversarialText]
    ) -> tuple[Predictions, list[AdversarialText]]:
        """Also gives the examples that were made against this model."""
        card, record, clean = model.card, model.card.training, self._predict(model, self._cases)
        every = range(min(self._settings.cases, len(self._cases)))
        own = [e for level in LEVELS for e in self._attack(model, every, level, False)]
        replayed = self._replay(model, earlier)
        attempts = [*(example.attempt for example in own), *replayed]

        def worst(level: Level) -> WorstCase:
            return worst_case(clean[every], self.test.truth[every], attempts, level)

        checks = {}
        for level in LEVELS:
            # Gradients can mislead, above all after hardening. Short cases are the quickest to
            # attack and the frailest.
            held = np.flatnonzero(worst(level).answers == self.test.truth[every]).tolist()
            few = sorted(held, key=lambda place: len(self._cases[place].text))
            if (few := few[: self._settings.black_box_cases]) and method_of(card):
                again = [example.attempt for example in self._attack(model, few, level, True)]
                checks[level] = np.array([a.answer for a in again]) != self.test.truth[few]
                attempts += again
        attacked = {level: replace(worst(level), black_box=checks.get(level)) for level in LEVELS}
        unguarded = [attempt.answer for attempt in replayed if attempt.level == "unguarded"]
        answers = Predictions(
            model=design_name(card.design),
            counterpart=paper.counterpart(card.design),
            method=method_of(card),
            is_smoke_run=record.settings.get("preset") == "smoke",
            made=f"{count(record.cases, 'case')}, {duration(record.seconds)} on {record.hardware}",
            clean=clean,
            attacked=attacked,
            replayed=np.array(unguarded) if unguarded else None,
        )
        return answers, own

    def _replay(self, model: models.Model, examples: Sequence[AdversarialText]) -> list[Trial]:
        cases = [replace(self._cases[attempt.case], text=text) for attempt, text in examples]
        answers = (
            self._predict(model, select(cases, model.card.data.rule)).tolist() if cases else []
        )
        return [e.attempt._replace(answer=a) for e, a in zip(examples, answers, strict=True)]

    def _predict(self, model: models.Model, cases: Sequence[Case]) -> Labels:
        texts = [case.document().text for case in cases]
        file = self._folder / "predictions" / f"{digest(model.sha256, texts)}.json"
        if not file.exists():
            scores = score_texts(model.classifier, texts, "Scoring cases", self._progress)
            file.parent.mkdir(exist_ok=True)
            with replacing(file) as unfinished:
                unfinished.write_text(json.dumps(scores.argmax(-1).tolist()))
        return np.array(json.loads(file.read_text()))

    def _attack(
        self, model: models.Model, places: Sequence[int], level: Level, is_black_box: bool
    ) -> list[AdversarialText]:
        settings, found = self._settings.attack(level, is_black_box), list[AdversarialText]()
        name, cases = model.folder.name, [self._cases[place] for place in places]
        stage = f"Attacking {name} ({settings.recipe}, {level})"
        overall = pinned(self._progress, stage, found, len(cases))
        folder = self._folder / "attacks" / f"{name}-{model.sha256[:8]}-{settings.recipe}-{level}"
        for result in Campaign(replace(model, name=name), settings, False, folder).run(
            cases, overall
        ):
            if isinstance(result, MootcourtError):
                raise MootcourtError(f"Case {cases[len(found)].id} cannot be attacked. {result}")
            went = level if level == "unguarded" else result.level
            attempt = Trial(places[len(found)], result.after.label, len(result.changes), went)
            found.append(AdversarialText(attempt, result.adversarial_text))
        return found
