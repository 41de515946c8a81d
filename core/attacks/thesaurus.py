"""Swaps that keep a word's meaning, part of speech and inflection."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import product
from pathlib import Path

from core.attacks.grammar import inflections
from core.attacks.wordlists import entries_of, lines_of
from core.errors import MootcourtError

_PARTS_OF_SPEECH = {"verb": "VERB", "noun": "NOUN", "adjective": "ADJ", "adverb": "ADV"}


def read_thesaurus(files: Iterable[Path]) -> dict[str, set[str]]:
    """For each inflected word, the inflected words that may replace it."""
    swaps: dict[str, set[str]] = defaultdict(set)
    for file in files:
        for number, heading, line in lines_of(file):
            if heading not in _PARTS_OF_SPEECH:
                headings = ", ".join(f"[{name}]" for name in _PARTS_OF_SPEECH)
                raise MootcourtError(f"Line {number} of {file} is not under one of {headings}.")
            mutual, _, one_way = map(entries_of, line.partition(">"))
            forms = {
                word: inflections(word, _PARTS_OF_SPEECH[heading]) for word in mutual + one_way
            }
            for word, substitute in product(mutual, mutual + one_way):
                for form in set(forms[word].values()) if word != substitute else ():
                    # "started" may be a past tense or a participle, so neither "began" nor
                    # "begun" is safe in its place.
                    tags = [tag for tag, spelling in forms[word].items() if spelling == form]
                    matches = {forms[substitute].get(tag, "") for tag in tags}
                    if len(matches) == 1 and "" not in matches:
                        swaps[form] |= matches - {form}
    return dict(swaps)
