"""Which cases hold which phrases of up to three words."""

import itertools
import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

Words = NDArray[np.int64]

_WORD = re.compile(r"[^\W\d_]+")
_BITS_A_WORD = 21
_MOST_TERMS = 100_000
_FEWEST_CASES = 3


class Vocabulary:
    """Numbers are no words here: the probe of formatting looks at them."""

    def __init__(self) -> None:
        self._ids: dict[str, int] = defaultdict(itertools.count(1).__next__)

    def encode(self, text: str) -> Words:
        ids = np.fromiter(map(self._ids.__getitem__, _WORD.findall(text.lower())), np.int64)
        return ids.clip(max=2**_BITS_A_WORD - 1)

    def decode(self, phrases: Sequence[Sequence[int]]) -> list[str]:
        words = ["", *self._ids]
        return [" ".join(words[word] for word in phrase) for phrase in phrases]


@dataclass(frozen=True)
class Presence:
    cases: Sequence[Words]
    terms: Words
    matrix: csr_array
    """A row a case, a column a term."""

    @classmethod
    def of(cls, cases: Sequence[Words]) -> Presence:
        own = [_distinct(np.concatenate(_phrases(words))) for words in cases]
        terms, counts = np.unique(np.concatenate(own), return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[:_MOST_TERMS]
        terms = terms[np.sort(commonest[counts[commonest] >= _FEWEST_CASES])]
        padded = np.append(terms, -1)
        columns = [(places := terms.searchsorted(found))[padded[places] == found] for found in own]
        starts, indices = np.cumsum([0, *map(len, columns)]), np.concatenate(columns)
        entries = (
            np.ones(len(indices), np.float32),
            indices.astype(np.int32),
            starts.astype(np.int32),
        )
        return cls(cases, terms, csr_array(entries, (len(cases), len(terms))))

    def words(self, column: int) -> list[int]:
        term = int(self.terms[column])
        shifted = (term >> (_BITS_A_WORD * place) & (2**_BITS_A_WORD - 1) for place in (2, 1, 0))
        return [word for word in shifted if word]


def _phrases(words: Words) -> list[Words]:
    pairs = words[:-1] << _BITS_A_WORD | words[1:]
    return [words, pairs, pairs[:-1] << _BITS_A_WORD | words[2:]]


def _distinct(terms: Words) -> Words:
    # Several times faster than np.unique, which hashes.
    terms = np.sort(terms)
    return np.extract(np.diff(terms, prepend=-1), terms)
