"""A word's nearest neighbours among the counter-fitted vectors."""

from dataclasses import dataclass, field

from core.attacks.levels import Level
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.synonyms import SynonymTable
from core.attacks.resources.wordlists import function_words
from core.attacks.transformations.base import WordSwap, in_case_of
from core.text.edits import Span


@dataclass
class SynonymSwap(WordSwap):
    table: SynonymTable
    count: int
    min_cosine: float
    level: Level = "unguarded"
    _found: dict[str, list[str]] = field(default_factory=dict)

    def covers(self, word: str) -> bool:
        return word.lower() not in function_words() and bool(self.for_word(word))

    def substitutes(self, text: PerturbedText, word: Span) -> list[str]:
        return self.for_word(text.document[word])

    def for_word(self, word: str) -> list[str]:
        if word not in self._found:
            nearest = self.table.nearest(word.lower(), self.count, self.min_cosine)
            cased = nearest if word.islower() else (in_case_of(word, found) for found in nearest)
            self._found[word] = list(cased)
        return self._found[word]
