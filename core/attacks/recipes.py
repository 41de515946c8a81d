"""Each recipe names its substitutes, constraints and search. docs/attacks.md has the sources."""

import math
from typing import Literal

from pydantic import BaseModel

from core.errors import MootcourtError

Ranking = Literal["equation-1", "deletion", "unknown-token", "gradient-norm"]


class Part(BaseModel, frozen=True, extra="forbid"):
    pass


class Synonyms(Part, frozen=True):
    """The nearest counter-fitted vectors."""

    kind: Literal["synonyms"] = "synonyms"
    count: int
    min_cosine: float
    thesaurus: bool = False
    """Under the guard, offer its whole thesaurus: it would admit no other word anyway."""


class Suggestions(Part, frozen=True):
    """A masked language model's guesses, with the word `hidden` from it or left in."""

    kind: Literal["suggestions"] = "suggestions"
    count: int
    hidden: bool
    model: str = "google-bert/bert-base-uncased"


class Typos(Part, frozen=True):
    kind: Literal["typos"] = "typos"
    count: int


class Similarity(Part, frozen=True):
    """The least cosine between the original and the edited passage. It depends on the encoder."""

    window: int
    """Words, centred on the edit."""
    minilm: float
    use: float


class Greedy(Part, frozen=True):
    kind: Literal["greedy"] = "greedy"
    ranking: Ranking
    top_words: int | None = None


class Guided(Part, frozen=True):
    kind: Literal["guided"] = "guided"


class Random(Part, frozen=True):
    kind: Literal["random"] = "random"


class Recipe(Part, frozen=True):
    name: str
    summary: str
    substitutes: Synonyms | Suggestions | Typos
    search: Greedy | Guided | Random
    guard: bool = False
    part_of_speech: Literal["any", "same", "same-or-noun-verb"] = "any"
    similarity: Similarity | None = None
    max_share: float = 1.0
    """The share of a case's words that may be edited, though `min_edits` always may."""
    min_edits: int = 1

    def edit_limit(self, words: int) -> int:
        return max(self.min_edits, math.ceil(self.max_share * words))


class TextAttackRecipe(Part, frozen=True):
    """One of TextAttack's own, run by TextAttack."""

    name: str
    summary: str
    builder: str


_GUIDED = Recipe(
    name="guided",
    summary="The model's gradients point to promising synonyms. Takes seconds.",
    substitutes=Synonyms(count=50, min_cosine=0.5, thesaurus=True),
    search=Guided(),
    guard=True,
)
_OURS = [
    _GUIDED,
    _GUIDED.model_copy(
        update={
            "name": "strict",
            "summary": "As guided, with only the very nearest synonyms.",
            "substitutes": Synonyms(count=50, min_cosine=0.9),  # Morris et al. 2020
        }
    ),
    _GUIDED.model_copy(
        update={
            "name": "random",
            "summary": "The control: synonyms chosen without looking at the model.",
            "search": Random(),
        }
    ),
    Recipe(
        name="typos",
        summary="Slips of typing and scanning, where they hurt most. Takes seconds.",
        substitutes=Typos(count=20),
        search=Guided(),
    ),
    Recipe(
        name="paper",
        summary="The paper's Algorithm 1, which sees only the model's answers. Takes minutes.",
        # The paper fixes the 0.5 for similarity. It gives no k or m: 50 and 20 are ours.
        substitutes=Synonyms(count=20, min_cosine=0.5),
        similarity=Similarity(window=15, minilm=0.5, use=0.5),
        search=Greedy(ranking="equation-1", top_words=50),
    ),
    Recipe(
        name="textfooler",
        summary="TextFooler (Jin et al. 2020): synonyms, black-box. Takes minutes.",
        substitutes=Synonyms(count=50, min_cosine=0.5),
        part_of_speech="same-or-noun-verb",
        similarity=Similarity(window=15, minilm=0.767, use=0.878),
        search=Greedy(ranking="deletion"),
    ),
    Recipe(
        name="bae",
        summary="BAE (Garg and Ramakrishnan 2020): BERT fills in a hidden word. Takes minutes.",
        substitutes=Suggestions(count=50, hidden=True),
        part_of_speech="same-or-noun-verb",
        similarity=Similarity(window=15, minilm=0.885, use=0.936),
        search=Greedy(ranking="deletion"),
    ),
    Recipe(
        name="bert-attack",
        summary="BERT-Attack (Li et al. 2020): BERT rewrites a word that it sees. Takes minutes.",
        substitutes=Suggestions(count=48, hidden=False),
        similarity=Similarity(window=41, minilm=0.2, use=0.2),
        search=Greedy(ranking="unknown-token"),
        max_share=0.4,
    ),
    Recipe(
        name="a2t",
        summary="A2T (Yoo and Qi 2021): near synonyms, ranked by gradient. Takes about a minute.",
        substitutes=Synonyms(count=20, min_cosine=0.8),
        part_of_speech="same",
        similarity=Similarity(window=41, minilm=0.9, use=0.9),
        search=Greedy(ranking="gradient-norm"),
        max_share=0.1,
        min_edits=4,
    ),
]
_TEXTATTACKS = [
    TextAttackRecipe(
        name=f"textattack-{name}",
        summary=f"TextAttack's own {builder}. Takes many minutes.",
        builder=builder,
    )
    for name, builder in {
        "textfooler": "TextFoolerJin2019",
        "bae": "BAEGarg2019",
        "bert-attack": "BERTAttackLi2020",
        "pwws": "PWWSRen2019",
        "textbugger": "TextBuggerLi2018",
        "deepwordbug": "DeepWordBugGao2018",
    }.items()
]
RECIPES: dict[str, Recipe | TextAttackRecipe] = {
    **{recipe.name: recipe for recipe in _OURS},
    **{recipe.name: recipe for recipe in _TEXTATTACKS},
}


def find_recipe(name: str) -> Recipe | TextAttackRecipe:
    if name not in RECIPES:
        raise MootcourtError(f"There is no recipe “{name}”; choose from: {', '.join(RECIPES)}.")
    return RECIPES[name]
