"""What can be seen of a case without reading a word of it."""

import re
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_MARKS = {
    "full stops": ".",
    "commas": ",",
    "semicolons": ";",
    "colons": ":",
    "round brackets": "(",
    "square brackets": "[",
    "straight quotation marks": '"',
    "curly quotation marks": "“",
    "straight apostrophes": "'",
    "curly apostrophes": "’",
    "hyphens": "-",
    "soft hyphens": "\xad",
    "dashes": "–",
    "section signs": "§",
    "asterisks": "*",
    "slashes": "/",
    "underscores": "_",
    "tabs": "\t",
    "no-break spaces": "\xa0",
    "double spaces": "  ",
    "line breaks": "\n",
    "Windows line breaks": "\r",
    "blank lines": "\n\n",
    "page breaks": "\f",
}
_NUMBERED_LINE = re.compile(r"^[^\S\n]*+[\[(¶]?(\d{1,4})(?!\d)", re.MULTILINE)
_CAPITALS, _DIGITS = bytes(range(65, 91)), b"0123456789"

OPENING_NUMBER = "the first paragraph number"
FEATURES = [
    OPENING_NUMBER,
    "the percentage of lines that begin with a number",
    "whether it ends in a full stop (1) or not (0)",
    *(f"the number of {name} in 1,000 characters" for name in ["capitals", "digits", *_MARKS]),
]


def formatting_of(texts: Sequence[str]) -> NDArray[np.float64]:
    """A row a text, a column for each of `FEATURES`."""
    return np.array([_features(text.strip()) for text in texts])


def _features(text: str) -> list[float]:
    numbers, encoded = _NUMBERED_LINE.findall(text), text.encode()
    counts = [len(encoded) - len(encoded.translate(None, kind)) for kind in (_CAPITALS, _DIGITS)]
    counts += map(text.count, _MARKS.values())
    return [
        int(numbers[0]) if numbers else 0,
        100 * len(numbers) / sum(bool(line) for line in text.split("\n")),
        text.endswith("."),
        *(1000 * count / len(text) for count in counts),
    ]
