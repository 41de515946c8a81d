"""The time and peak memory of one piece of work, or its pace if it would take too long."""

import io
import re
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import psutil

from core.progress import Stopped

_COUNTED = re.compile(r"([A-Z][^:\r\n,]*)[^:\r\n]*: ([\d,]+) of ([\d,]+)")
_SECONDS_FOR_A_PACE = 14


def seconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


@contextmanager
def watching_memory(pid: int) -> Iterator[list[int]]:
    """A process's size in MB, as it goes."""
    process, ended = psutil.Process(pid), threading.Event()
    sizes = [process.memory_info().rss // 10**6]

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            while not ended.wait(0.05):
                sizes.append(process.memory_info().rss // 10**6)

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield sizes
    finally:
        ended.set()


class Meter(io.TextIOBase):
    """Reads the progress that a user would see. Work that is `steady` is stopped as soon as its
    pace shows that it would pass the limit; any other, at the limit."""

    def __init__(self, limit: float, steady: bool) -> None:
        self._limit, self._steady = limit, steady
        self.shown = ""

    @contextmanager
    def running(self, pid: int) -> Iterator[None]:
        self._started, self._stage, self.cut = time.perf_counter(), "", ""
        with watching_memory(pid) as sizes, suppress(Stopped):
            yield
        taken = time.perf_counter() - self._started
        figure = self.cut or f"{taken:.{(taken < 1) + (taken < 20)}f} s"
        self.shown = f"{figure}, {max(sizes) / 1000:.1f} GB"

    def write(self, progress: str) -> int:
        """As a stream, so that it can stand for standard error."""
        now = time.perf_counter()
        if self.cut:
            return 0
        if self._steady and (found := _COUNTED.search(progress)):
            done, total = (int(number.replace(",", "")) for number in found.groups()[1:])
            if found[1] != self._stage:
                self._stage, self._first = found[1], (now, done)
            elapsed, made = now - self._first[0], done - self._first[1]
            if made > 0 and elapsed > _SECONDS_FOR_A_PACE:
                pace = made / elapsed
                if now - self._started + (total - done) / pace > self._limit:
                    self.cut = f"{pace:.2g}/s"
        if not self.cut and now - self._started > self._limit:
            self.cut = f"over {self._limit:.0f} s"
        if self.cut:
            raise Stopped
        return len(progress)
