"""The line numbers in the left margin of a pleading or a transcript."""

import re
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from pypdfium2 import PdfTextPage

_NUMBER = re.compile(r"(?<!\S)\d{1,3}(?!\S)")
_MARGIN_SHARE = 0.25
_FEWEST_NUMBERS = 4
_UNEVENNESS = 0.2
# In points. Numbers of one column differ by no more than this at their right edge.
_ALIGNED = 12


class _Number(NamedTuple):
    value: int
    right: float
    bottom: float


def margin_of(page: PdfTextPage, width: float) -> float | None:
    """Where the column of line numbers ends, if there is one.

    They count in equal steps at equal distances, which paragraph numbers do not, and no word of
    the text stands in their column, as it would above or below a table's.
    """
    found = []
    for match in _NUMBER.finditer(page.get_text_range()):
        if match.end() <= page.count_chars():
            _, bottom, right, _ = page.get_charbox(match.end() - 1, loose=True)
            found += [_Number(int(match[0]), right, bottom)] * (right < _MARGIN_SHARE * width)
    edge = min((number.right for number in found), default=0) + _ALIGNED
    column = sorted((n for n in found if n.right < edge), key=lambda number: -number.bottom)
    steps = groupby(pairwise(column), lambda pair: pair[1].value - pair[0].value)
    run = max((list(pairs) for step, pairs in steps if step in (1, 5)), key=len, default=[])
    if len(run) + 1 < _FEWEST_NUMBERS:
        return None
    gaps = np.array([above.bottom - below.bottom for above, below in run])
    margin = max(below.right for _, below in run) + 1
    is_alone = not re.search(r"[^\d\s]", page.get_text_bounded(right=margin))
    return margin if is_alone and np.ptp(gaps) <= _UNEVENNESS * gaps.mean() else None
