"""The lists of words that ship with mootcourt, and those that a user adds."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from core.assets import ASSETS
from core.errors import MootcourtError
from core.text.files import decode, load

FUNCTION_WORDS = "function-words.txt"
LEGAL_TERMS = "legal-terms.txt"
THESAURUS = "thesaurus.txt"
REFUSED_SWAPS = "refused-swaps.txt"


def lines_of(file: Path) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its [heading] and its lower-case text, without comments."""
    heading = ""
    for number, line in enumerate(decode(load(file)).lower().splitlines(), 1):
        line = line.partition("#")[0].strip()
        if line.startswith("["):
            heading = line.strip("[] ")
        elif line:
            yield number, heading, line


def entries_of(line: str) -> list[str]:
    return [entry for part in re.split(r"[,;\t]", line) if (entry := part.strip())]


def refused_swaps(files: Iterable[Path]) -> set[tuple[str, str]]:
    swaps = set()
    for file in files:
        for number, _, line in lines_of(file):
            if len(pair := entries_of(line)) != 2:
                raise MootcourtError(f"Line {number} of {file.name} is not “word, substitute”.")
            swaps.add((pair[0], pair[1]))
    return swaps


@cache
def function_words() -> frozenset[str]:
    lines = lines_of(ASSETS / FUNCTION_WORDS)
    return frozenset(word for _, _, line in lines for word in line.split())
