"""Sentence vectors and ROUGE scores on disk, with the latest in memory."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from core.disk_cache import DiskCache
from core.encoders.cache import Vector, VectorCache


class DiskStore:
    def __init__(self, file: Path) -> None:
        self._recent, self._disk = VectorCache(512 * 2**20), DiskCache[bytes](file, "vectors_1")
        self.close = self._disk.close

    def find(self, keys: Sequence[bytes]) -> dict[bytes, Vector]:
        found = self._recent.find(keys)
        stored = self._disk.find([key for key in keys if key not in found])
        read = {key: np.frombuffer(data, np.float32) for key, data in stored.items()}
        self._recent.add(read.items())
        return found | read

    def add(self, entries: Iterable[tuple[bytes, Vector]]) -> None:
        self._disk.add((key, vector.tobytes()) for key, vector in entries)
