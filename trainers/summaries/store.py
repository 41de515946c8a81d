"""Vectors and scores on disk, so that no later training or report computes them again."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from core.judgment.cache import Vector, VectorCache

_KEYS_A_QUERY = 900


class DiskStore:
    """For one thread. It has no write-ahead log, which a shared home folder could not hold."""

    def __init__(self, file: Path) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        self._recent, self._disk = VectorCache(512 * 2**20), sqlite3.connect(file, timeout=60)
        self._disk.execute("PRAGMA synchronous = NORMAL")
        self._disk.execute("CREATE TABLE IF NOT EXISTS vectors_1 (key BLOB PRIMARY KEY, data BLOB)")

    def find(self, keys: Sequence[bytes]) -> dict[bytes, Vector]:
        found = self._recent.find(keys)
        others = [key for key in keys if key not in found]
        for first in range(0, len(others), _KEYS_A_QUERY):
            some = others[first : first + _KEYS_A_QUERY]
            query = f"SELECT key, data FROM vectors_1 WHERE key IN ({','.join('?' * len(some))})"
            read = {k: np.frombuffer(v, np.float32) for k, v in self._disk.execute(query, some)}
            self._recent.add(read.items())
            found |= read
        return found

    def add(self, entries: Iterable[tuple[bytes, Vector]]) -> None:
        rows = ((key, vector.tobytes()) for key, vector in entries)
        with self._disk:
            self._disk.executemany("INSERT OR IGNORE INTO vectors_1 VALUES (?, ?)", rows)

    def close(self) -> None:
        self._disk.close()
