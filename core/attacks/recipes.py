"""Each recipe names its substitutes, constraints and search. docs/attacks.md has the sources."""

from typing import Literal

from pydantic import BaseModel, Field

from core.errors import MootcourtError


class Part(BaseModel, frozen=True, extra="forbid"):
    pass


class Synonyms(Part, frozen=True):
    kind: Literal["synonyms"] = "synonyms"
    count: int = Field(ge=1, le=50)
    min_cosine: float = Field(ge=0.5, le=1)


class Similarity(Part, frozen=True):
    """The sentence encoder's cosine between the original and the edited passage."""

    threshold: float
    window: int
    """Words, centred on the edit."""


class Greedy(Part, frozen=True):
    kind: Literal["greedy"] = "greedy"
    top_words: int | None = None


class Guided(Part, frozen=True):
    kind: Literal["guided"] = "guided"
    checks: int = 6
    """Swaps that the model checks in a round."""
    patience: int = 8
    """Rounds in a row without a gain, after which the search ends."""


class Recipe(Part, frozen=True):
    name: str
    summary: str
    substitutes: Synonyms
    similarity: Similarity | None = None
    search: Greedy | Guided


RECIPES = {
    recipe.name: recipe
    for recipe in [
        Recipe(
            name="guided",
            summary="The model's gradients point to promising swaps. Takes seconds.",
            substitutes=Synonyms(count=20, min_cosine=0.7),
            search=Guided(),
        ),
        Recipe(
            name="paper",
            summary="The paper's Algorithm 1, which sees only the model's answers. "
            "Takes a minute or more.",
            # The paper fixes the 0.5 for similarity. It gives no k or m: 50 and 20 are ours.
            substitutes=Synonyms(count=20, min_cosine=0.5),
            similarity=Similarity(threshold=0.5, window=15),
            search=Greedy(top_words=50),
        ),
    ]
}


def find_recipe(name: str) -> Recipe:
    if name not in RECIPES:
        raise MootcourtError(f"There is no recipe “{name}”; choose from: {', '.join(RECIPES)}.")
    return RECIPES[name]
