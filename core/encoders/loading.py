"""Keeping a few models in memory, for every thread to share."""

import threading
from collections.abc import Callable, Hashable
from typing import Any

from cachetools import LRUCache

from core.progress import LOADING, Progress

_loaded: LRUCache[Hashable, Any] = LRUCache(maxsize=6)
_lookup = threading.Lock()
# transformers changes process-wide state while it builds a model, so one is built at a time.
building = threading.Lock()
_stage = (LOADING, 0, 1)


def load_once[T](key: Hashable, build: Callable[[Progress], T], progress: Progress) -> T:
    """Those who wait for another thread's load hear of its progress."""

    def relay(stage: str, done: int, total: int) -> None:
        global _stage
        _stage = stage, done, total
        progress(stage, done, total)

    while True:
        with _lookup:
            model: T | None = _loaded.get(key)
        if model is not None:
            return model
        if building.acquire(timeout=0.2):
            try:
                if key not in _loaded:
                    relay(LOADING, 0, 1)
                    model = build(relay)
                    with _lookup:
                        _loaded[key] = model
            finally:
                building.release()
        else:
            progress(*_stage)
