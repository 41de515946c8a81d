"""Sources of words to put in a word's place."""

from dataclasses import dataclass
from typing import Protocol

from core.attacks.draft import Draft
from core.attacks.recipes import Synonyms
from core.attacks.synonyms import SynonymTable
from core.attacks.wordlists import function_words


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
        word = draft.original(index)
        nearest = self.table.nearest(word.lower(), self.limits.count, self.limits.min_cosine)
        return [in_case_of(word, neighbour) for neighbour in nearest]
