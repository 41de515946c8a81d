"""What a user can set for an attack."""

from typing import Literal

from pydantic import BaseModel, Field

from core.attacks.recipes import RECIPES, Recipe, Synonyms, TextAttackRecipe, find_recipe
from core.errors import MootcourtError


class AttackSettings(BaseModel, frozen=True, extra="forbid"):
    recipe: str = Field("guided", description=f"One of: {', '.join(RECIPES)}.")
    guard: bool | None = Field(
        None, description="The legal guard; by default on in guided, strict and random."
    )
    target: str | None = Field(None, description="A label to aim at; by default any other will do.")
    max_edits: int = Field(50, ge=1, description="The most words that may be changed.")
    max_queries: int | None = Field(
        None, ge=1, description="The most texts that the model may be asked about."
    )
    max_seconds: float | None = Field(None, gt=0, description="The most seconds for a case.")
    patience: int = Field(
        8, ge=0, description="Failed tries in a row that end a guided search; 0 never does."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="The seed of random choices.")
    substitutes: int | None = Field(
        None, ge=1, le=50, description="Substitutes a word, in place of the recipe's number."
    )
    min_cosine: float | None = Field(
        None, ge=0.5, le=1, description="The least cosine of a synonym, in place of the recipe's."
    )
    sentence_encoder: Literal["minilm", "use"] = Field(
        "minilm", description="What judges similarity; use is the Universal Sentence Encoder."
    )

    def resolve(self) -> Recipe | TextAttackRecipe:
        """The named recipe, with what these settings change in it."""
        recipe = find_recipe(self.recipe)
        changes = {"count": self.substitutes, "min_cosine": self.min_cosine}
        changes = {name: value for name, value in changes.items() if value is not None}
        if isinstance(recipe, TextAttackRecipe):
            if changes or self.guard:
                raise MootcourtError(
                    "TextAttack's recipes run as they are, without the guard or other substitutes."
                )
            return recipe
        if self.min_cosine and not isinstance(recipe.substitutes, Synonyms):
            raise MootcourtError(f"{recipe.name} uses no synonym table, so it has no least cosine.")
        if changes and isinstance(recipe.substitutes, Synonyms):
            changes["thesaurus"] = False  # Its words would escape the new limits.
        return recipe.model_copy(
            update={
                "substitutes": recipe.substitutes.model_copy(update=changes),
                "guard": recipe.guard if self.guard is None else self.guard,
            }
        )
