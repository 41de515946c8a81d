"""Chunk vectors, remembered by their token ids."""

import hashlib
import threading
from collections.abc import Iterable, Sequence

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray

from core.encoders.tokens import TokenIds

Vector = NDArray[np.float32]

_BYTES_AN_ENTRY = 400  # The key, the array's header and the cache's own bookkeeping.


def chunk_key(chunk: TokenIds) -> bytes:
    """A digest, so that the cache holds nothing from which a case could be read."""
    return hashlib.sha256(chunk.tobytes()).digest()


class VectorCache:
    def __init__(self, max_bytes: int = 96 * 2**20) -> None:
        self._vectors: LRUCache[bytes, Vector] = LRUCache(
            max_bytes, getsizeof=lambda vector: vector.nbytes + _BYTES_AN_ENTRY
        )
        self._lock = threading.Lock()

    def find(self, keys: Sequence[bytes]) -> dict[bytes, Vector]:
        with self._lock:
            return {key: self._vectors[key] for key in keys if key in self._vectors}

    def add(self, entries: Iterable[tuple[bytes, Vector]]) -> None:
        with self._lock:
            self._vectors.update(entries)

    @property
    def size(self) -> int:
        return int(self._vectors.currsize)
