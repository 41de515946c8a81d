"""Swaps that keep a word's meaning, part of speech and inflection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path
from typing import NamedTuple

from core.attacks.resources.grammar import inflections
from core.attacks.resources.wordlists import entries_of, lines_of
from core.errors import MootcourtError

_PARTS_OF_SPEECH = {
    "verb": "VERB",
    "noun": "NOUN",
    "adjective": "ADJ",
    "adverb": "ADV",
    "other": "",
}
_ANY_WORD = ""


class _Swap(NamedTuple):
    substitute: str
    next_word: str
    is_noun: bool


class Thesaurus:
    """Everything in it is in lower case."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._swaps: dict[str, set[_Swap]] = defaultdict(set)
        for file in files:
            for number, heading, line in lines_of(file):
                if heading not in _PARTS_OF_SPEECH:
                    headings = ", ".join(f"[{name}]" for name in _PARTS_OF_SPEECH)
                    raise MootcourtError(f"Line {number} of {file} is not under one of {headings}.")
                swaps, _, next_words = line.partition("|")
                for word, substitute in _inflected_swaps(swaps, _PARTS_OF_SPEECH[heading]):
                    for next_word in next_words.replace(",", " ").split() or [_ANY_WORD]:
                        self._swaps[word].add(_Swap(substitute, next_word, heading == "noun"))

    def __contains__(self, word: str) -> bool:
        return word in self._swaps

    def __iter__(self) -> Iterator[str]:
        return iter(self._swaps)

    def synonyms(
        self, word: str, next_word: str = _ANY_WORD, is_qualified: bool = False
    ) -> set[str]:
        """A noun that `is_qualified` has none: "operative part" and "Rivne region" are names."""
        return {
            swap.substitute
            for swap in self._swaps.get(word, ())
            if swap.next_word in (_ANY_WORD, next_word) and not (swap.is_noun and is_qualified)
        }


def _inflected_swaps(line: str, part_of_speech: str) -> Iterator[tuple[str, str]]:
    mutual, _, one_way = map(entries_of, line.partition(">"))
    forms = {
        word: inflections(word, part_of_speech) if part_of_speech else {"": word}
        for word in mutual + one_way
    }
    for word, substitute in product(mutual, mutual + one_way):
        for form in set(forms[word].values()):
            # "started" may be a past tense or a participle, so neither "began" nor "begun" is
            # safe in its place.
            tags = [tag for tag, spelling in forms[word].items() if spelling == form]
            match, *others = {forms[substitute].get(tag, form) for tag in tags}
            if match != form and not others:
                yield form, match
