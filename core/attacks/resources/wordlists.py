"""The lists of words that ship with mootcourt, and those that a user adds."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path

from core.assets import ASSETS
from core.errors import MootcourtError
from core.text.files import decode, load

FUNCTION_WORDS = "function-words.txt"
LEGAL_TERMS = "legal-terms.txt"
THESAURUS = "thesaurus.txt"
PHRASES = "phrases.txt"
SPELLINGS = "spellings.txt"
STOCK_SENTENCES = "stock-sentences.toml"
REFUSED_SWAPS = "refused-swaps.txt"

_HEADING = re.compile(r"\[([^\[\]=>]*)\]")
_NO_WORD = "-"


def lines_of(file: Path, keep_case: bool = False) -> Iterator[tuple[int, str, str]]:
    """Each line's number, its [heading] and its text, in lower case and without comments."""
    heading, text = "", decode(load(file))
    for number, line in enumerate((text if keep_case else text.lower()).splitlines(), 1):
        line = line.partition("#")[0].strip()
        if found := _HEADING.fullmatch(line):
            heading = found[1].strip().lower()
        elif line:
            yield number, heading, line


def entries_of(line: str) -> list[str]:
    return [entry for part in re.split(r"[,;\t]", line) if (entry := part.strip())]


def as_listed(swap: Sequence[str]) -> tuple[str, str]:
    """The two sides of a swap as the list of refusals has them: their words alone, or a dash."""
    lost, gained = (" ".join(re.findall(r"\w[\w'’-]*", s.lower())) or _NO_WORD for s in swap)
    return lost, gained


def refused_swaps(files: Iterable[Path]) -> set[tuple[str, str]]:
    swaps = set()
    for file in files:
        for number, _, line in lines_of(file):
            if len(pair := entries_of(line)) != 2:
                raise MootcourtError(f"Line {number} of {file.name} is not “word, substitute”.")
            swaps.add(as_listed(pair))
    return swaps


@cache
def function_words() -> frozenset[str]:
    lines = lines_of(ASSETS / FUNCTION_WORDS)
    return frozenset(word for _, _, line in lines for word in line.split())


def american_spellings() -> dict[str, str]:
    """By the British spelling."""
    spellings = {}
    for _, _, line in lines_of(ASSETS / SPELLINGS):
        stems, _, endings = line.partition("|")
        for british, american in (pair.split() for pair in entries_of(stems)):
            for ending in endings.split():
                spellings[british + ending.strip("-")] = american + ending.strip("-")
    return spellings
