"""The nearest neighbours of each word among the counter-fitted vectors (Mrkšić et al. 2016)."""

import hashlib
import io
import zipfile
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from core.assets import ASSETS
from core.errors import MootcourtError
from core.progress import Progress

VECTORS_URL = (
    "https://github.com/nmrksic/counter-fitting/raw/master/word_vectors/"
    "counter-fitted-vectors.txt.zip"
)
VECTORS_SHA256 = "6f67f40c9b2e757695b3af2209bcd4393377962ca440dd4fad542937d01e7d56"
SHIPPED_TABLE = ASSETS / "synonyms.npz"
NEIGHBOURS = 50
MIN_COSINE = 0.5

_FORMAT_VERSION = 1
# Cosines are rounded down to this step, so a threshold on it admits exactly the right words.
_COSINE_STEP = 0.002
_ROWS_A_BLOCK = 1024


@dataclass(frozen=True)
class SynonymTable:
    words: list[str]
    counts: NDArray[np.uint8]
    """How many neighbours each word has. The arrays below hold them in order, nearest first."""
    neighbours: NDArray[np.uint32]
    steps: NDArray[np.uint8]
    """A neighbour's cosine, in steps above `MIN_COSINE`."""

    @cached_property
    def _rows(self) -> dict[str, tuple[int, int]]:
        bounds = [0, *np.cumsum(self.counts).tolist()]
        return dict(zip(self.words, pairwise(bounds), strict=True))

    def nearest(self, word: str, count: int, min_cosine: float) -> dict[str, float]:
        """Up to `count` neighbours of a lower-case word, with their cosines, nearest first."""
        start, end = self._rows.get(word, (0, 0))
        row = slice(start, min(end, start + count))
        cosines = (MIN_COSINE + self.steps[row] * _COSINE_STEP).round(3).tolist()
        pairs = zip(self.neighbours[row].tolist(), cosines, strict=True)
        return {self.words[index]: cosine for index, cosine in pairs if cosine >= min_cosine}

    def save(self, file: Path) -> None:
        with file.open("wb") as opened:
            np.savez_compressed(
                opened,
                format_version=_FORMAT_VERSION,
                words=np.frombuffer("\n".join(self.words).encode(), np.uint8),
                counts=self.counts,
                # Byte planes compress far better than whole numbers.
                neighbours=self.neighbours.astype("<u4").view(np.uint8).reshape(-1, 4).T.copy(),
                steps=self.steps,
            )

    @classmethod
    def load(cls, file: Path) -> SynonymTable:
        with np.load(file) as arrays:
            words = arrays["words"].tobytes().decode().split("\n")
            neighbours = arrays["neighbours"].T.copy().view("<u4")[:, 0]
            return cls(words, arrays["counts"], neighbours, arrays["steps"])


@cache
def shipped_synonyms() -> SynonymTable:
    return SynonymTable.load(SHIPPED_TABLE)


def read_vectors(archive: bytes) -> tuple[list[str], NDArray[np.float32]]:
    """The authors' words and unit vectors, from their ZIP file."""
    if hashlib.sha256(archive).hexdigest() != VECTORS_SHA256:
        raise MootcourtError(f"The checksum is wrong: this is not the file at {VECTORS_URL}.")
    text = zipfile.ZipFile(io.BytesIO(archive)).read("counter-fitted-vectors.txt").decode()
    words, numbers = zip(*(line.split(" ", 1) for line in text.splitlines()), strict=True)
    vectors = np.loadtxt(numbers, dtype=np.float32)
    return list(words), vectors / np.linalg.norm(vectors, axis=1, keepdims=True)


def build_table(words: list[str], vectors: NDArray[np.float32], progress: Progress) -> SynonymTable:
    counts, neighbours, steps = [], [], []
    for first in range(0, len(words), _ROWS_A_BLOCK):
        progress("Finding neighbours", first, len(words))
        for index, cosines in enumerate(vectors[first : first + _ROWS_A_BLOCK] @ vectors.T, first):
            cosines[index] = 0
            near = np.flatnonzero(cosines >= MIN_COSINE)
            near = near[np.argsort(-cosines[near], kind="stable")[:NEIGHBOURS]]
            counts.append(len(near))
            neighbours.append(near.astype(np.uint32))
            steps.append(((cosines[near] - MIN_COSINE) / _COSINE_STEP).astype(np.uint8))
    return SynonymTable(
        words, np.array(counts, np.uint8), np.concatenate(neighbours), np.concatenate(steps)
    )
