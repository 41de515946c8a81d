"""Scoring and attacking a report's models. Every answer is kept in its folder, so it resumes."""

import json
import random
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np

from core.attacks.levels import CONDITIONS, LEVELS, Condition
from core.datasets.cases import Case, select
from core.errors import MootcourtError
from core.estimate import Labels
from core.progress import Progress, pinned
from core.robustness import paper
from core.robustness.lines import EvaluationSet, Predictions
from core.robustness.series import is_hardened, method_of, natural_twin, series_of
from core.robustness.settings import ReportSettings
from core.robustness.worst_case import Trial, WorstCase, worst_case
from core.text.files import replacing
from mootcourt.presentation.model_wording import describe_making, model_kind
from mootcourt.services.attacks.campaigns import Campaign
from mootcourt.services.classification.evaluation import score_each
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.models.models import Model, Named
from mootcourt.services.storage.runs import digest


class AdversarialText(NamedTuple):
    attempt: Trial
    text: str


class _Unanswered(Exception):
    def __init__(self, causes: Mapping[int, MootcourtError]) -> None:
        self.causes = causes


class Evaluator:
    """Puts the same test cases, in one seeded order, to every model of a data set."""

    def __init__(
        self,
        source: Data,
        names: Mapping[Named, str | None],
        settings: ReportSettings,
        folder: Path,
        progress: Progress,
    ) -> None:
        """`names` has each model, with the name of its line unless the report trained it."""
        self._settings, self._folder, self._progress = settings, folder, progress
        self._models = {
            m if isinstance(m, str) else m.sha256: (m, name) for m, name in names.items()
        }
        self._cards = {key: models.find_card(model) for key, (model, _) in self._models.items()}
        self._card = card = next(iter(self._cards.values()))
        self._data = source.notes.name + (f", {card.asked.title}" if card.asked else "")
        test = [case for case in source.cases if case.split == "test"]
        test = select(random.Random(0).sample(test, len(test)), card.data.rule)
        self._cases = [case for case in test if not case.misfit(card.data.rule)]
        is_paid_for = any(other.design.address for other in self._cards.values())
        self._cases = self._cases[
            : settings.cases if is_paid_for else card.training.settings.get("max_cases")
        ]
        self.left_out: list[str] = []

    def evaluate(self) -> list[tuple[Named, Predictions]]:
        """A case that one model cannot answer is left out for them all."""
        while self._cases:
            self.test = EvaluationSet(
                self._data,
                self._card.labels,
                np.array([self._card.truth(case.required_label()) for case in self._cases]),
                np.array([case.subset or "" for case in self._cases]),
            )
            try:
                return self._evaluate()
            except _Unanswered as error:
                self.left_out += [f"{self._cases[n].id}: {why}" for n, why in error.causes.items()]
                self._cases = [c for n, c in enumerate(self._cases) if n not in error.causes]
        raise MootcourtError(
            f"No test case could be answered. {next(iter(self.left_out), '')}".strip()
        )

    def _evaluate(self) -> list[tuple[Named, Predictions]]:
        cards, found = self._cards, []
        series, examples = series_of(cards), dict[str | None, list[AdversarialText]]()
        # Natural models come first, as the others are shown their adversarial examples.
        for key in sorted(cards, key=lambda key: is_hardened(cards[key])):
            named, name = self._models[key]
            if cards[key].labels != self._card.labels:
                raise MootcourtError(f"The model {name} has other labels than the first.")
            natural = natural_twin(cards[key], cards, series)
            model = models.load(named, self._progress)
            answers, examples[key] = self._predictions(model, examples.get(natural, []))
            base = series[natural] if natural else None
            found.append((named, replace(answers, name=name, series=series[key], natural=base)))
        return found

    def _predictions(
        self, model: Model, earlier: list[AdversarialText]
    ) -> tuple[Predictions, list[AdversarialText]]:
        """Also gives the examples that were made against this model."""
        card, clean = model.card, self._predict(model, self._cases, range(len(self._cases)))
        every = range(min(self._settings.cases, len(self._cases)))
        # Nothing was held out from a model that only answers, and each attack on it is paid for.
        conditions: Sequence[Condition] = LEVELS if card.design.is_costly else CONDITIONS
        own = [e for level in conditions for e in self._attack(model, every, level, False)]
        replayed = self._replay(model, earlier)
        attempts = [*(example.attempt for example in own), *replayed]

        def worst(level: Condition) -> WorstCase:
            return worst_case(clean[every], self.test.truth[every], attempts, level)

        checks = {}
        is_checked = card.has_gradients or (card.design.is_costly and not card.design.address)
        for level in conditions if is_checked else ():
            # Gradients can mislead, above all after hardening, and few queries can miss. Short
            # cases are the quickest to attack and the frailest.
            held = np.flatnonzero(worst(level).answers == self.test.truth[every]).tolist()
            few = sorted(held, key=lambda place: len(self._cases[place].text))
            if few := few[: self._settings.black_box_cases]:
                again = [example.attempt for example in self._attack(model, few, level, True)]
                checks[level] = np.array([a.answer for a in again]) != self.test.truth[few]
                attempts += again
        unguarded = [attempt.answer for attempt in replayed if attempt.level == "unguarded"]
        answers = Predictions(
            model=model_kind(card),
            counterpart=paper.counterpart(card),
            method=method_of(card),
            is_smoke_run=card.training.settings.get("preset") == "smoke",
            made=describe_making(card),
            clean=clean,
            attacked={c: replace(worst(c), black_box=checks.get(c)) for c in conditions},
            replayed=np.array(unguarded) if unguarded else None,
        )
        return answers, own

    def _replay(self, model: Model, examples: Sequence[AdversarialText]) -> list[Trial]:
        places = [attempt.case for attempt, _ in examples]
        cases = [replace(self._cases[attempt.case], text=text) for attempt, text in examples]
        answers = self._predict(model, select(cases, model.card.data.rule), places).tolist()
        return [e.attempt._replace(answer=a) for e, a in zip(examples, answers, strict=True)]

    def _predict(self, model: Model, cases: Sequence[Case], places: Sequence[int]) -> Labels:
        texts, asked = [case.document().text for case in cases], model.card.asked
        mark = digest(model.sha256 + (asked.label if asked else ""), texts)
        if not (file := self._folder / "predictions" / f"{mark}.json").exists():
            answers = score_each(model.classifier, texts, "Scoring cases", self._progress)
            pairs = zip(places, answers, strict=True)
            if causes := {n: why for n, why in pairs if isinstance(why, MootcourtError)}:
                raise _Unanswered(causes)
            file.parent.mkdir(exist_ok=True)
            with replacing(file) as unfinished:
                unfinished.write_text(
                    json.dumps([int(np.argmax(row)) for row in np.array(answers)])
                )
        return np.array(json.loads(file.read_text()))

    def _attack(
        self, model: Model, places: Sequence[int], level: Condition, is_black_box: bool
    ) -> list[AdversarialText]:
        settings, found = self._settings.attack(level, is_black_box), list[AdversarialText]()
        name, cases = _short_name(model), [self._cases[place] for place in places]
        stage = f"Attacking {name} ({settings.recipe}, {level})"
        overall = pinned(self._progress, stage, found, len(cases))
        own = re.sub(r"[^\w.-]", "_", f"{name}-{model.sha256[:8]}-{settings.recipe}-{level}")
        campaign = Campaign(
            replace(model, name=name), settings, False, self._folder / "attacks" / own
        )
        for result in campaign.run(cases, overall):
            place = places[len(found)]
            if isinstance(result, MootcourtError):
                if model.card.design.is_costly:
                    raise _Unanswered({place: result})
                raise MootcourtError(f"Case {self._cases[place].id} cannot be attacked. {result}")
            went = "unguarded" if level == "unguarded" else result.level
            attempt = Trial(place, result.after.label, len(result.changes), went, settings.held_out)
            found.append(AdversarialText(attempt, result.adversarial_text))
        return found


def _short_name(model: Model) -> str:
    """Without its path, so that a report can be moved and still resume."""
    asked = model.card.asked.label if model.card.asked else None
    return models.with_question(model.folder.name, asked) if model.folder else model.name
