"""Scoring and attacking a report's models. Every answer is kept in its folder, so it resumes."""

import json
import random
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, select
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.folder import BASELINE
from core.judgment.metrics import Labels
from core.judgment.protocol import Mask
from core.progress import Progress
from core.robustness import paper
from core.robustness.lines import Answers, Exam
from core.robustness.settings import ReportSettings
from core.text.files import replacing
from mootcourt.services import models, training
from mootcourt.services.campaigns import Campaign
from mootcourt.services.datasets import Data
from mootcourt.services.evaluation import score_texts
from mootcourt.services.runs import digest
from mootcourt.services.wording import count, design_name, duration


class Examiner:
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
        attacked = zip(cases, fresh, strict=True)
        answers = Answers(
            model=design_name(card.design),
            counterpart=paper.counterpart(card.design),
            method=_method(card),
            is_smoke_run=record.settings.get("preset") == "smoke",
            made=f"{count(record.cases, 'case')}, {duration(record.seconds)} on {record.hardware}",
            clean=self._predict(model, self._cases),
            fresh=np.array([result.after.label for result in fresh]),
            edits=np.array([len(result.edits) for result in fresh]),
            black_box=self._check(model, [c for c, r in attacked if r.status == "held"]),
        )
        return answers, [result.adversarial_text for result in fresh]

    def _check(self, model: models.Model, held: Sequence[Case]) -> Mask | None:
        """Hardening can hide gradients. Short cases are the quickest to attack and the frailest."""
        few = sorted(held, key=lambda case: len(case.text))[: self._settings.black_box_cases]
        if not few or _method(model.card) in (None, "natural"):
            return None
        results = self._attack(model, few, self._settings.attack("paper"))
        return np.array([result.status == "flipped" for result in results])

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
