"""The training method that some settings name, with the attack or the cache that it needs."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from core.attacks.attack import run_attack
from core.attacks.recipes import Recipe, recipe_for
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.protocol import Classifier
from core.progress import Progress
from core.text.document import Document
from mootcourt.services.attacks.attacks import library_for
from mootcourt.services.classification.examples import Ready
from mootcourt.services.storage.runs import open_translations
from trainers.classifiers.settings import TrainingSettings

if TYPE_CHECKING:
    from trainers.classifiers.method import TrainingMethod


@dataclass(frozen=True)
class _Attack:
    recipe: Recipe
    settings: AttackSettings

    def __call__(self, model: Classifier, text: str, label: int, progress: Progress) -> str:
        """As in Algorithm 1, the best attempt is the example whether or not it flips."""
        recipe, settings = self.recipe, self.settings
        library = library_for(model.card, progress)
        parts = recipe.transformations(library, settings), recipe.constraints(library, settings)
        return run_attack(
            model, Document(text), label, recipe, *parts, settings, progress
        ).adversarial_text


def method_for(settings: TrainingSettings, ready: Ready) -> "TrainingMethod":
    # These import PyTorch.
    from trainers.classifiers.adversarial import Adversarial
    from trainers.classifiers.augmented import Augmented, ByAttack
    from trainers.classifiers.backtranslation import ByTranslation
    from trainers.classifiers.natural import Natural

    if settings.method == "algorithm-2":
        attack = AttackSettings(recipe=settings.recipe, guard=False, seed=settings.seed)
        if not isinstance(recipe := recipe_for(attack), Recipe):
            raise MootcourtError("Training takes mootcourt's own recipes, not TextAttack's.")
        return Augmented(None if ready else ByAttack(_Attack(recipe, attack)), ready)
    if settings.method == "backtranslation":
        return Augmented(ByTranslation(open_translations))
    return Adversarial() if settings.method == "adversarial" else Natural()
