"""The local model that tells a search with few queries which changes to try first."""

from contextlib import suppress

from core.attacks.recipes import FewQueries, Recipe, TextAttackRecipe
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.card import Card
from mootcourt.services.models import models

NO_GUIDE = "none"


def guide_for(
    card: Card, recipe: Recipe | TextAttackRecipe, settings: AttackSettings
) -> str | None:
    """It is linear, since that scores thousands of changes in a second."""
    if (
        not (isinstance(recipe, Recipe) and recipe.search == FewQueries())
        or settings.guide == NO_GUIDE
    ):
        return None
    for name in [settings.guide] if settings.guide else models.model_folders():
        with suppress(MootcourtError):
            other = models.find_card(name)
            if other.design.is_baseline and _labels(other) == _labels(card):
                return models.with_question(name, card.asked.label if card.asked else None)
    if settings.guide:
        raise MootcourtError(f"“{settings.guide}” is not a linear model with the same labels.")
    return None


def _labels(card: Card) -> tuple[bool, list[str]]:
    labels = card.asked.among if card.asked else card.labels
    return bool(card.asked or card.questions), list(map(str.casefold, labels))
