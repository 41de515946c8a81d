"""The lists of words that ship with mootcourt, and those that a user adds."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from core.assets import ASSETS
from core.text.files import decode, load

FUNCTION_WORDS = "function-words.txt"
LEGAL_TERMS = "legal-terms.txt"
THESAURUS = "thesaurus.txt"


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


@cache
def function_words() -> frozenset[str]:
    lines = lines_of(ASSETS / FUNCTION_WORDS)
    return frozenset(word for _, _, line in lines for word in line.split())
