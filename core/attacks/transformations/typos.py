"""Slips of typing and of scanning: the paper's perturbation "by mistake"."""

import random
import re
from dataclasses import dataclass

from core.attacks.change import Kind
from core.attacks.perturbed import PerturbedText
from core.attacks.resources.wordlists import function_words
from core.attacks.transformations.base import WordSwap, in_case_of
from core.text.edits import Span

_SHORTEST_WORD = 4
_KEYBOARD_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_LOOK_ALIKES = [
    ("m", "rn"),
    ("d", "cl"),
    ("w", "vv"),
    ("e", "c"),
    ("h", "b"),
    ("u", "n"),
    ("i", "l"),
]
_MISREADINGS = [*_LOOK_ALIKES, *((b, a) for a, b in _LOOK_ALIKES), ("l", "1"), ("o", "0")]


def slips(word: str) -> list[str]:
    """Every spelling one slip away from a lower-case word. The first letter stays."""
    found = []
    for place in range(1, len(word)):
        head, letter, tail = word[:place], word[place], word[place + 1 :]
        keys = [
            row[beside]
            for row in _KEYBOARD_ROWS
            if letter in row
            for beside in (row.index(letter) - 1, row.index(letter) + 1)
            if 0 <= beside < len(row)
        ]
        found += [head + typed + tail for typed in ("", letter * 2, *keys)]
        found.append(head + tail[:1] + letter + tail[1:])
    for printed, read in _MISREADINGS:
        matches = (match for match in re.finditer(printed, word) if match.start())
        found += [word[: match.start()] + read + word[match.end() :] for match in matches]
    return sorted(set(found) - {word})


@dataclass
class TypoSwap(WordSwap):
    count: int
    seed: int
    kind: str = Kind.TYPO

    def covers(self, word: str) -> bool:
        is_content = word.isalpha() and word.lower() not in function_words()
        return is_content and _SHORTEST_WORD <= len(word) <= 30

    def substitutes(self, text: PerturbedText, word: Span) -> list[str]:
        old = text.document[word]
        found = slips(old.lower())
        random.Random(f"{self.seed} {old.lower()}").shuffle(found)
        return [in_case_of(old, slip) for slip in found[: self.count]]
