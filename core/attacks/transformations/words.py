"""Sources of words to put in a word's place."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Protocol

from core.attacks.perturbed import Draft
from core.attacks.recipes import Suggestions, Synonyms
from core.attacks.resources.synonyms import SynonymTable
from core.attacks.resources.thesaurus import Thesaurus
from core.attacks.resources.wordlists import function_words

Suggest = Callable[[str, str | None, str, int], list[str]]
"""Likely words, given the text before, the word (unless hidden), the text after, and a count."""

_CONTEXT_RADIUS = 40


class Source(Protocol):
    def covers(self, word: str) -> bool:
        """A cheap test of whether the word may have any substitutes."""

    def substitutes(self, draft: Draft, index: int) -> list[str]:
        """Best first, in the word's letter case."""


def in_case_of(word: str, substitute: str) -> str:
    if word.isupper() and len(word) > 1:
        return substitute.upper()
    return substitute.capitalize() if word[0].isupper() else substitute


@dataclass(frozen=True)
class SynonymSource:
    table: SynonymTable
    limits: Synonyms

    def covers(self, word: str) -> bool:
        word = word.lower()
        if word in function_words():
            return False
        return bool(self.table.nearest(word, 1, self.limits.min_cosine))

    def substitutes(self, draft: Draft, index: int) -> list[str]:
        return self.for_word(draft.original(index))

    def for_word(self, word: str) -> list[str]:
        nearest = self.table.nearest(word.lower(), self.limits.count, self.limits.min_cosine)
        return list(nearest) if word.islower() else [in_case_of(word, found) for found in nearest]


@dataclass(frozen=True)
class ThesaurusSource:
    thesaurus: Thesaurus

    def covers(self, word: str) -> bool:
        return word.lower() in self.thesaurus

    def substitutes(self, draft: Draft, index: int) -> list[str]:
        word, (before, after) = draft.original(index), draft.neighbours(index, 1)
        is_qualified = any(earlier.lower() not in function_words() for earlier in before)
        synonyms = self.thesaurus.synonyms(word.lower(), "".join(after).lower(), is_qualified)
        return [in_case_of(word, synonym) for synonym in sorted(synonyms)]


@dataclass(frozen=True)
class SuggestionSource:
    """The language model's window is centred on the word, so it reaches all of a long case."""

    suggest: Suggest
    limits: Suggestions

    def covers(self, word: str) -> bool:
        return word.isalpha() and word.lower() not in function_words()

    def substitutes(self, draft: Draft, index: int) -> list[str]:
        word, (before, after) = draft.original(index), draft.context(index, _CONTEXT_RADIUS)
        guesses = self.suggest(
            before, None if self.limits.hidden else word, after, self.limits.count
        )
        return [in_case_of(word, guess) for guess in guesses if guess.lower() != word.lower()]
