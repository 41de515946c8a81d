"""Swaps that keep a word's meaning, part of speech and inflection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.attacks.resources.grammar import article_for, inflections, may_be_noun, unambiguous
from core.attacks.resources.wordlists import entries_of, function_words, lines_of
from core.errors import MootcourtError

_PARTS_OF_SPEECH = {
    "verb": "VERB",
    "noun": "NOUN",
    "term": "NOUN",
    "adjective": "ADJ",
    "adverb": "ADV",
    "other": "",
}
_ANY_WORD = ""
_DETERMINERS = frozenset("the a an his its their this these those any each".split())
# Which of these a verb or a noun takes is its own affair: one asks for a thing, but requests it.
_COMPLEMENTS = frozenset(
    "about against as at down for from in into of off on onto out over that to up upon with".split()
)


class _Swap(NamedTuple):
    substitute: str
    next_word: str
    part_of_speech: str

    def suits(self, word: str, before: str, after: str) -> bool:
        is_named = self.next_word == after != _ANY_WORD
        if self.substitute in (before, after) or not (is_named or self.next_word == _ANY_WORD):
            return False
        if before in ("a", "an") and article_for(self.substitute) != article_for(word):
            return False
        if self.part_of_speech == "VERB":
            # After a determiner it is a noun or an adjective: "the purchased goods".
            return before not in _DETERMINERS and (is_named or after not in _COMPLEMENTS)
        if self.part_of_speech == "NOUN":
            # In a compound it may be part of a term or a name: "operative part", "Rivne region".
            stands_alone = before in (*function_words(), "") and not may_be_noun(after)
            return stands_alone and (is_named or after not in _COMPLEMENTS)
        return True


class Thesaurus:
    """Everything in it is in lower case."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._swaps: dict[str, set[_Swap]] = defaultdict(set)
        self.terms: list[dict[str, str]] = []
        """For each term that may be replaced throughout, the new form of each of its own."""
        for file in files:
            for number, heading, line in lines_of(file):
                if heading not in _PARTS_OF_SPEECH:
                    headings = ", ".join(f"[{name}]" for name in _PARTS_OF_SPEECH)
                    raise MootcourtError(f"Line {number} of {file} is not under one of {headings}.")
                swaps, _, next_words = line.partition("|")
                part = _PARTS_OF_SPEECH[heading]
                for forms in _inflected_swaps(swaps, part):
                    if heading == "term":
                        self.terms.append(forms)
                        continue
                    following = next_words.replace(",", " ").split() or [_ANY_WORD]
                    for (word, substitute), next_word in product(forms.items(), following):
                        self._swaps[word].add(_Swap(substitute, next_word, part))

    def __contains__(self, word: str) -> bool:
        return word in self._swaps

    def __iter__(self) -> Iterator[str]:
        return iter(self._swaps)

    def synonyms(self, word: str, before: str = "", after: str = "") -> set[str]:
        """Those that suit the words on either side."""
        swaps = self._swaps.get(word, ())
        return {swap.substitute for swap in swaps if swap.suits(word, before, after)}


def _inflected_swaps(line: str, part_of_speech: str) -> Iterator[dict[str, str]]:
    """For each word and substitute, the substitute's form by each of the word's."""
    mutual, _, one_way = map(entries_of, line.partition(">"))
    forms = {
        word: inflections(word, part_of_speech) if part_of_speech else {"": word}
        for word in mutual + one_way
    }
    for word, substitute in product(mutual, mutual + one_way):
        pairs = ((form, forms[substitute].get(tag, form)) for tag, form in forms[word].items())
        if matches := unambiguous(pairs):
            yield matches
