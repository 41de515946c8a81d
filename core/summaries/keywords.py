"""A text's keywords: near its meaning and far from each other (maximal marginal relevance)."""

from collections.abc import Sequence

import numpy as np
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS
from sklearn.preprocessing import normalize

from core.encoders.cache import Vector
from core.summaries.encoder import FrozenEncoder
from core.summaries.extract_rouge import counts_of
from core.summaries.source import CANDIDATE, Picks, Source

_KEYWORDS = 10
_DIVERSITY = 0.3


class Meanings:
    """What any extract of a text is about: as one vector, and as keywords."""

    def __init__(self, source: Source, encoder: FrozenEncoder) -> None:
        ids: dict[str, int] = {}
        candidates = [
            [ids.setdefault(word, len(ids)) for word in _candidates(line)]
            for line in source.normal_lines
        ]
        self.words, self._holds = list(ids), counts_of(candidates, len(ids))
        self._encoder, self._lengths = encoder, source.lengths
        self._sentences = encoder.encoder.chunks(source.normal_lines)
        self._word_chunks = encoder.encoder.chunks(self.words)

    def of(self, extracts: Picks) -> tuple[Vector, Picks, Vector]:
        """Each extract's vector; its keywords among `words`, with -1 where it has too few; and
        their vectors, with zeros there."""
        chosen = counts_of(extracts, len(self._lengths))
        sentences = self._encoder.vectors(self._sentences) * self._lengths[:, None]
        centres = normalize(chosen @ sentences).astype(np.float32)
        # The last row stands for no word.
        words = np.pad(self._encoder.vectors(self._word_chunks), [(0, 1), (0, 0)])
        is_free = np.pad((chosen @ self._holds).toarray() > 0, [(0, 0), (0, 1)])
        relevance, rows, found = centres @ words.T, np.arange(len(extracts)), []
        likeness = np.zeros_like(relevance)
        for _ in range(_KEYWORDS):
            merit = np.where(is_free, (1 - _DIVERSITY) * relevance - _DIVERSITY * likeness, -np.inf)
            found.append(best := np.where(is_free.any(1), merit.argmax(1), -1))
            is_free[rows, best] = False
            likeness = np.maximum(likeness, words[best] @ words.T)
        keywords = np.stack(found, 1)
        return centres, keywords, words[keywords]

    def of_all(self) -> tuple[Vector, Picks, Vector]:
        return self.of(np.arange(len(self._lengths))[None])

    def keywords(self) -> list[str]:
        return [self.words[index] for index in self.of_all()[1][0] if index >= 0]


def _candidates(line: str) -> Sequence[str]:
    return [word for word in CANDIDATE.findall(line.lower()) if word not in ENGLISH_STOP_WORDS]
