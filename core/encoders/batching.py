"""Encoding the chunks of several threads' cases in one batch."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice

from core.encoders.cache import Vector
from core.encoders.tokens import TokenIds


@dataclass(eq=False)
class _Request:
    chunks: Sequence[TokenIds]
    vectors: list[Vector] | None = None


class SharedBatches:
    """The thread whose turn it is encodes for all that wait. A lone thread never waits."""

    def __init__(self, encode: Callable[[Sequence[TokenIds]], Vector]) -> None:
        self._encode = encode
        self._waiting: deque[_Request] = deque()
        self._turn = threading.Lock()

    def encode(self, chunks: Sequence[TokenIds]) -> list[Vector]:
        mine = _Request(chunks)
        self._waiting.append(mine)
        with self._turn:
            if mine.vectors is None:
                # `mine` is no longer waiting if it was taken by a turn that failed.
                taken = [self._waiting.popleft() for _ in range(len(self._waiting))]
                self._serve(taken if mine in taken else [mine, *taken])
        assert mine.vectors is not None
        return mine.vectors

    def _serve(self, requests: list[_Request]) -> None:
        rows = iter(self._encode([chunk for request in requests for chunk in request.chunks]))
        for request in requests:
            # Copied, because a view would keep the whole batch alive in the cache.
            request.vectors = [row.copy() for row in islice(rows, len(request.chunks))]
