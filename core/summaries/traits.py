"""What a sentence's wording says of its worth, and its vector does not."""

from collections.abc import Sequence

import numpy as np
import regex
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.preprocessing import normalize

_CUES = [
    regex.compile(cue, regex.IGNORECASE)
    for cue in (
        r"\b(?:conten[dt]|submi[ts]|argu|urged)",
        r"\b(?:counsel|solicitor|attorney|mr|shri)\b",
        r"\sv(?:s|ersus)?\.?\s|\b(?:supra|SCC|AIR|SCR|Indlaw)\b",
        r"\b(?:shall|provided|means)\b",
        r"\b(?:section|article|rule|clause)\b",
        r"\b(?:we|our|us)\b",
        r"\b(?:high court|trial court|tribunal|judge)\b.*\b(?:held|found|dismissed|allowed)\b",
        r"\b(?:is|are|be)\s+(?:\w+\s+)?(?:allowed|dismissed|set aside)\b|\bcosts\b",
        r"\b(?:19|20)\d\d\b",
        r"\b(?:held|observed|observations?)\b",
    )
]
_MARKS = [regex.compile(mark) for mark in (r"[\"“”]", r":", r"\d", r"\b\p{Lu}", r"[,;]")]
_STRETCHES = 5
TRAITS = len(_CUES) + len(_MARKS) + 3 * 4 + _STRETCHES + 2


def cues(lines: Sequence[str]) -> NDArray[np.bool_]:
    """For each sentence, whether it has the words of an argument, a citation, an order, …"""
    return np.array([[bool(cue.search(line)) for cue in _CUES] for line in lines])


def traits(lines: Sequence[str]) -> NDArray[np.float32]:
    """A row a sentence: its cues, its marks, and how much of it the rest of the text repeats."""
    words = np.array([line.count(" ") + 1 for line in lines])
    marks = np.array([[len(mark.findall(line)) for mark in _MARKS] for line in lines])
    columns = [*cues(lines).T, *np.sqrt(4 * marks.T / words)]
    columns.append(np.full(len(lines), np.log(words.sum()) - 8))
    held = [_runs_held(lines, size) for size in (1, 2, 4)]
    for holds in held:
        sizes, holders = np.maximum(holds.sum(1), 1), holds.sum(0)
        by_run = holds.tocsc()
        firsts = np.bincount(by_run.indices[by_run.indptr[:-1]], minlength=len(lines))
        columns += [holds @ (holders > 1) / sizes, holds @ np.log(holders) / sizes]
        columns += [firsts / sizes, holds @ (holders == 2) / sizes]
    weighted = normalize(held[0] * np.log((len(lines) + 1) / held[0].sum(0)))
    stretch = np.eye(_STRETCHES)[np.arange(len(lines)) * _STRETCHES // len(lines)]
    centres = normalize(np.vstack([stretch.T @ weighted, weighted.sum(0)]))
    table = np.column_stack([*columns, 4 * (weighted @ centres.T)])
    return table.astype(np.float32)


def _runs_held(lines: Sequence[str], size: int) -> csr_array:
    """Which runs of so many words each sentence holds."""
    # The added words give even a text without words a run to count.
    counter = CountVectorizer(ngram_range=(size, size), binary=True, dtype=float)
    return csr_array(counter.fit_transform([*lines[:-1], lines[-1] + " zz" * size]))
