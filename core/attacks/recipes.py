"""A recipe names its transformations, constraints and search, and builds them.

docs/attacks.md has the sources.
"""

import math
from dataclasses import replace
from typing import Literal

from pydantic import BaseModel

from core.attacks.constraints import guard
from core.attacks.constraints.base import Constraint
from core.attacks.constraints.part_of_speech import PartOfSpeech
from core.attacks.constraints.similarity import SentenceSimilarity
from core.attacks.levels import GuardedLevel, Level
from core.attacks.resources.library import Library
from core.attacks.resources.synonyms import shipped_synonyms
from core.attacks.search.few_queries import few_queries_search
from core.attacks.search.greedy import Ranking, greedy_search
from core.attacks.search.guided import guided_search
from core.attacks.search.random import random_search
from core.attacks.search.state import SearchState
from core.attacks.settings import AttackSettings
from core.attacks.transformations.base import Transformation, WordSwap
from core.attacks.transformations.names import NameReplacement
from core.attacks.transformations.notation import Notation
from core.attacks.transformations.phrases import Rephrasing
from core.attacks.transformations.stock import StockSentenceChange
from core.attacks.transformations.suggestions import SuggestionSwap
from core.attacks.transformations.synonyms import SynonymSwap
from core.attacks.transformations.terms import TermReplacement
from core.attacks.transformations.thesaurus import ThesaurusSwap
from core.attacks.transformations.typos import TypoSwap
from core.errors import MootcourtError


class Part(BaseModel, frozen=True, extra="forbid"):
    pass


class Synonyms(Part, frozen=True):
    """The nearest counter-fitted vectors."""

    kind: Literal["synonyms"] = "synonyms"
    count: int
    min_cosine: float
    thesaurus: bool = False
    """Under the guard, offer its whole thesaurus: it would admit no other word anyway."""

    def build(self, library: Library, level: Level, seed: int) -> WordSwap:
        if self.thesaurus and level != "unguarded":
            return ThesaurusSwap(library.guard_lists().thesaurus)
        return SynonymSwap(shipped_synonyms(), self.count, self.min_cosine, level)


class Suggestions(Part, frozen=True):
    """A masked language model's guesses, with the word `hidden` from it or left in."""

    kind: Literal["suggestions"] = "suggestions"
    count: int
    hidden: bool
    model: str = "google-bert/bert-base-uncased"

    def build(self, library: Library, level: Level, seed: int) -> WordSwap:
        suggest = library.language_model(self.model).suggest
        return SuggestionSwap(suggest, self.count, self.hidden, level)


class Typos(Part, frozen=True):
    kind: Literal["typos"] = "typos"
    count: int

    def build(self, library: Library, level: Level, seed: int) -> WordSwap:
        return TypoSwap(self.count, seed)


class Similarity(Part, frozen=True):
    """The least cosine between the original and the edited passage. It depends on the encoder."""

    window: int
    """Words, centred on the edit."""
    minilm: float
    use: float

    def build(self, library: Library, encoder: str) -> Constraint:
        threshold = self.use if encoder == "use" else self.minilm
        return SentenceSimilarity(library.sentence_encoder(encoder), self.window, threshold)


class Greedy(Part, frozen=True):
    kind: Literal["greedy"] = "greedy"
    ranking: Ranking
    top_words: int | None = None

    def run(self, state: SearchState, settings: AttackSettings) -> None:
        greedy_search(state, self.ranking, self.top_words)


class Guided(Part, frozen=True):
    kind: Literal["guided"] = "guided"
    estimates: bool = True
    """Whether it may use the model's gradients, or only its answers."""

    def run(self, state: SearchState, settings: AttackSettings) -> None:
        guided_search(state, settings.patience)


class FewQueries(Part, frozen=True):
    kind: Literal["few-queries"] = "few-queries"

    def run(self, state: SearchState, settings: AttackSettings) -> None:
        few_queries_search(state, settings.patience, settings.seed)


class Random(Part, frozen=True):
    kind: Literal["random"] = "random"

    def run(self, state: SearchState, settings: AttackSettings) -> None:
        random_search(state, settings.seed)


class Recipe(Part, frozen=True):
    name: str
    summary: str
    substitutes: Synonyms | Suggestions | Typos
    search: Greedy | Guided | FewQueries | Random
    guard: bool = False
    changes: GuardedLevel | None = None
    """The level up to which it makes every kind of change. None if it only swaps words."""
    part_of_speech: Literal["any", "same", "same-or-noun-verb"] = "any"
    similarity: Similarity | None = None
    max_share: float = 1.0
    """The share of a case's words that may be edited, though `min_edits` always may."""
    min_edits: int = 1

    @property
    def level(self) -> Level:
        """The furthest that its changes go."""
        is_rewording = self.guard and not isinstance(self.substitutes, Typos)
        return self.changes or ("wording" if is_rewording else "unguarded")

    def edit_limit(self, words: int) -> int:
        return max(self.min_edits, math.ceil(self.max_share * words))

    def transformations(self, library: Library, settings: AttackSettings) -> list[Transformation]:
        level: Level = "wording" if self.guard else "unguarded"
        found: list[Transformation] = [self.substitutes.build(library, level, settings.seed)]
        if not self.changes:
            return found
        library = replace(library, portion="held out") if settings.held_out else library
        lists = library.guard_lists()
        found += [
            TermReplacement(lists.thesaurus),
            Rephrasing(lists.phrasebook),
            Notation(lists.phrasebook, lists.spellings),
        ]
        if self.changes == "immaterial":
            stock = StockSentenceChange(lists.stock, lists.phrasebook, library.own_sentences())
            found += [stock, NameReplacement()]
        if settings.held_out:
            return [kind for kind in found if isinstance(kind, Rephrasing | StockSentenceChange)]
        return found

    def constraints(self, library: Library, settings: AttackSettings) -> list[Constraint]:
        """In order of cost."""
        found: list[Constraint] = []
        if self.guard:
            lists = library.guard_lists()
            found += [
                guard.RefusedSwapGuard(lists.refused),
                guard.ProtectedWordGuard(lists.protected),
            ]
            if self.level != "unguarded":
                likelihoods = library.language_model(*guard.LANGUAGE_MODEL).likelihoods
                found.append(guard.SynonymGuard(ThesaurusSwap(lists.thesaurus), likelihoods))
        if self.part_of_speech != "any":
            found.append(PartOfSpeech(nouns_as_verbs=self.part_of_speech != "same"))
        if self.similarity:
            found.append(self.similarity.build(library, settings.sentence_encoder))
        return found


class TextAttackRecipe(Part, frozen=True):
    """One of TextAttack's own, run by TextAttack."""

    name: str
    summary: str
    builder: str

    @property
    def level(self) -> Level:
        return "unguarded"


_GUIDED = Recipe(
    name="guided",
    summary="The model's gradients point to promising changes. Takes seconds.",
    substitutes=Synonyms(count=50, min_cosine=0.5, thesaurus=True),
    search=Guided(),
    guard=True,
    changes="immaterial",
)
_OURS = [
    _GUIDED,
    _GUIDED.model_copy(
        update={
            "name": "black-box",
            "summary": "As guided, from the model's answers alone. Takes up to a minute.",
            "search": Guided(estimates=False),
        }
    ),
    _GUIDED.model_copy(
        update={
            "name": "few-queries",
            "summary": "Many changes at once, then halved to those that matter. Needs only labels.",
            "search": FewQueries(),
        }
    ),
    _GUIDED.model_copy(
        update={
            "name": "strict",
            "summary": "As guided, with only the very nearest synonyms.",
            "substitutes": Synonyms(count=50, min_cosine=0.9),  # Morris et al. 2020
            "changes": None,
        }
    ),
    _GUIDED.model_copy(
        update={
            "name": "random",
            "summary": "The control: changes chosen without looking at the model.",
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


def recipe_for(settings: AttackSettings, is_costly: bool = False) -> Recipe | TextAttackRecipe:
    """The named recipe, with what the settings change in it. On a costly model, a search that would
    follow gradients asks as little as it can instead."""
    recipe = find_recipe(settings.recipe)
    limits = {"count": settings.substitutes, "min_cosine": settings.min_cosine}
    limits = {name: value for name, value in limits.items() if value is not None}
    if isinstance(recipe, TextAttackRecipe):
        if limits or settings.guard or settings.changes or settings.held_out:
            raise MootcourtError(
                "TextAttack's recipes run as they are, without the guard or other substitutes."
            )
        return recipe
    if settings.min_cosine and not isinstance(recipe.substitutes, Synonyms):
        raise MootcourtError(f"{recipe.name} uses no synonym table, so it has no least cosine.")
    if limits and isinstance(recipe.substitutes, Synonyms):
        limits["thesaurus"] = False  # Its words would escape the new limits.
    is_guarded = recipe.guard if settings.guard is None else settings.guard
    recipe = recipe.model_copy(
        update={
            "substitutes": recipe.substitutes.model_copy(update=limits),
            "search": FewQueries() if is_costly and recipe.search == Guided() else recipe.search,
            "guard": is_guarded,
            "changes": (settings.changes or recipe.changes)
            if is_guarded and recipe.changes
            else None,
        }
    )
    if settings.held_out and not recipe.changes:
        raise MootcourtError(f"{recipe.name} only swaps words here, and no word is held out.")
    if settings.changes not in (None, recipe.level):
        cause = "only swaps words" if is_guarded else "is running without the legal guard"
        raise MootcourtError(
            f"{recipe.name} {cause}, so it cannot keep to {settings.changes} changes."
        )
    return recipe
