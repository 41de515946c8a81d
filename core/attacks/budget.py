"""An attack's limits on changes, queries and time, and its line to the user."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager

from core.attacks.settings import AttackSettings
from core.progress import Progress, Stopped


class Budget:
    """Raises `Stopped` when queries or time run out, or when the user's `progress` does."""

    def __init__(self, settings: AttackSettings, progress: Progress, max_changes: int) -> None:
        self.max_changes = min(max_changes, settings.max_edits)
        self.queries = 1  # The original prediction.
        self._max_queries = settings.max_queries or math.inf
        self._max_seconds = settings.max_seconds or math.inf
        self._progress = progress
        self._stage: tuple[str, int, int] | None = None
        self._started = time.perf_counter()

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @contextmanager
    def untimed(self) -> Iterator[None]:
        limit, self._max_seconds = self._max_seconds, math.inf
        try:
            yield
        finally:
            self._max_seconds = limit

    def spend(self, queries: int) -> None:
        if self.queries + queries > self._max_queries:
            raise Stopped
        self.check_in()
        self.queries += queries

    def report(self, stage: str, done: int, total: int) -> None:
        self._stage = stage, done, total
        self.check_in()

    def check_in(
        self, stage: str = "Finding what may change", done: int = 0, total: int = 1
    ) -> None:
        """A `Progress` for inner work. Once the search has reported, its own stage is shown."""
        if self.seconds > self._max_seconds:
            raise Stopped
        self._progress(*(self._stage or (stage, done, total)))
