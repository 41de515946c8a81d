"""A masked language model's guesses for a word, as in BAE and BERT-Attack."""

from collections.abc import Callable
from dataclasses import dataclass

from core.attacks.levels import Level
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.wordlists import function_words
from core.attacks.transformations.base import WordSwap, in_case_of
from core.text.edits import Span

Suggest = Callable[[str, str | None, str, int], list[str]]
"""Likely words, given the text before, the word (unless hidden), the text after, and a count."""

_CONTEXT_RADIUS = 40


@dataclass
class SuggestionSwap(WordSwap):
    """The language model's window is centred on the word, so it reaches all of a long case."""

    suggest: Suggest
    count: int
    hides_the_word: bool
    level: Level = "unguarded"

    def covers(self, word: str) -> bool:
        return word.isalpha() and word.lower() not in function_words()

    def substitutes(self, text: PerturbedText, word: Span) -> list[str]:
        old, (before, after) = text.document[word], text.context(word, _CONTEXT_RADIUS)
        guesses = self.suggest(before, None if self.hides_the_word else old, after, self.count)
        return [in_case_of(old, guess) for guess in guesses if guess.lower() != old.lower()]
