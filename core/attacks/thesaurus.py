"""Swaps that keep a word's meaning, part of speech and inflection."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from pathlib import Path

from core.attacks.grammar import inflections
from core.attacks.wordlists import entries_of, lines_of
from core.errors import MootcourtError

_PARTS_OF_SPEECH = {
    "verb": "VERB",
    "noun": "NOUN",
    "adjective": "ADJ",
    "adverb": "ADV",
    "other": "",
}
_ANY_WORD = ""


class Thesaurus:
    """Everything in it is in lower case."""

    def __init__(self, files: Iterable[Path]) -> None:
        self._by_next_word: dict[str, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for file in files:
            for number, heading, line in lines_of(file):
                if heading not in _PARTS_OF_SPEECH:
                    headings = ", ".join(f"[{name}]" for name in _PARTS_OF_SPEECH)
                    raise MootcourtError(f"Line {number} of {file} is not under one of {headings}.")
                swaps, _, next_words = line.partition("|")
                for word, substitute in _inflected_swaps(swaps, _PARTS_OF_SPEECH[heading]):
                    for next_word in next_words.replace(",", " ").split() or [_ANY_WORD]:
                        self._by_next_word[word][next_word].add(substitute)

    def __contains__(self, word: str) -> bool:
        return word in self._by_next_word

    def __iter__(self) -> Iterator[str]:
        return iter(self._by_next_word)

    def synonyms(self, word: str, next_word: str = _ANY_WORD) -> set[str]:
        found = self._by_next_word.get(word, {})
        return found.get(_ANY_WORD, set()) | found.get(next_word, set())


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
