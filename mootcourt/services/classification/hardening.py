"""The training method that some settings name, with the changes or the attack that it needs."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from joblib import Parallel, cpu_count, delayed

from core.attacks.attack import run_attack
from core.attacks.change import Change
from core.attacks.recipes import Recipe, find_recipe, recipe_for
from core.attacks.resources.library import Library
from core.attacks.settings import AttackSettings
from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from core.judgment.card import Truth
from core.judgment.protocol import Classifier, with_card
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Edit
from core.text.files import replacing
from mootcourt.services.attacks.attacks import library_for
from mootcourt.services.classification.examples import Ready
from mootcourt.services.storage.runs import open_translations
from trainers.classifiers.data import TrainingData
from trainers.classifiers.hardening import Hardening
from trainers.classifiers.settings import TrainingSettings

if TYPE_CHECKING:
    from trainers.classifiers.method import TrainingMethod

_CHANGES = "changes.json"
# Changes are looked for this far into a case, which is about as far as training reads.
_CHARACTERS = 25_000
_CASES_A_CORE = 200


@dataclass(frozen=True)
class _Attack:
    recipe: Recipe
    settings: AttackSettings
    notes: DataNotes

    def __call__(self, model: Classifier, text: str, label: Truth, progress: Progress) -> str:
        """As in Algorithm 1, the best attempt is the example whether or not it flips."""
        if isinstance(label, tuple):  # It asks the question that is most narrowly answered rightly.
            margins = model.score([text])[0] * (2 * np.array(label) - 1)
            index = int(np.where(margins > 0, margins, np.inf).argmin())
            model, label = (
                with_card(model, model.card.asking(model.card.labels[index])),
                label[index],
            )
        recipe, settings = self.recipe, self.settings
        library = _library(self.notes, progress)
        parts = recipe.transformations(library, settings), recipe.constraints(library, settings)
        return run_attack(
            model, Document(text), label, recipe, *parts, settings, progress
        ).adversarial_text


def prepare(
    data: TrainingData, settings: TrainingSettings, ready: Ready, run: Path, progress: Progress
) -> Hardening:
    """`run` is the folder from which the training resumes."""
    if settings.method == "algorithm-2":
        return Hardening(attack=None if ready else attack_for(settings, data.notes), ready=ready)
    if not settings.learns_changes:
        return Hardening()
    if not (run / _CHANGES).exists():
        with replacing(run / _CHANGES) as unfinished:
            unfinished.write_text(json.dumps(_find_changes(data, settings, progress)))
    return Hardening(
        [
            [
                Change(tuple(Edit(*e) for e in edits), kind, level, (), topic)
                for edits, kind, level, _, topic in own
            ]
            for own in json.loads((run / _CHANGES).read_bytes())
        ]
    )


def attack_for(settings: TrainingSettings, notes: DataNotes) -> _Attack:
    """A recipe that only swaps words runs without the guard, as in the paper."""
    if not isinstance(recipe := find_recipe(settings.recipe), Recipe):
        raise MootcourtError("Training takes mootcourt's own recipes, not TextAttack's.")
    level = {"changes": settings.changes} if settings.learns_changes and recipe.changes else {}
    chosen = AttackSettings.model_validate(
        {"recipe": settings.recipe, "seed": settings.seed, "guard": bool(level)} | level
    )
    adjusted = recipe_for(chosen)
    assert isinstance(adjusted, Recipe)
    return _Attack(adjusted, chosen, notes)


def method_for(settings: TrainingSettings, hardening: Hardening) -> TrainingMethod:
    # These import PyTorch.
    from trainers.classifiers.adversarial import Adversarial
    from trainers.classifiers.augmented import Augmented, ByAttack
    from trainers.classifiers.backtranslation import ByTranslation
    from trainers.classifiers.natural import Natural

    if settings.method == "algorithm-2":
        return Augmented(ByAttack(hardening.attack) if hardening.attack else None, hardening.ready)
    if settings.method == "backtranslation":
        return Augmented(ByTranslation(open_translations))
    return Adversarial() if settings.method == "adversarial" else Natural()


def _library(notes: DataNotes, progress: Progress = ignore_progress) -> Library:
    return replace(library_for(notes, progress), portion="training")


def _find_changes(
    data: TrainingData, settings: TrainingSettings, progress: Progress
) -> list[Sequence[Change]]:
    """Whatever the case's label, so that no change comes to stand for one."""
    attack = attack_for(settings.model_copy(update={"recipe": "guided"}), data.notes)
    texts, found = data.train.texts, list[Sequence[Change]]()
    pool = Parallel(max(1, min(cpu_count(), len(texts) // _CASES_A_CORE)), return_as="generator")
    for changes in pool(delayed(_changes_in)(attack, text) for text in texts):
        progress("Finding the changes to learn from", len(found), len(texts))
        found.append(changes)
    return found


def _changes_in(attack: _Attack, text: str) -> list[Change]:
    document = Document(text[: len(text) - len(text.lstrip()) + _CHARACTERS])
    kinds = attack.recipe.transformations(_library(attack.notes), attack.settings)
    return [change for kind in kinds for change in kind.changes(document)]
