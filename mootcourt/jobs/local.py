"""The worker that a server keeps beside it."""

import subprocess
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from mootcourt.jobs import parent_watch

# It starts a moment late, to leave the processor to the first page.
_PAUSE_SECONDS = 3
_STOP_SECONDS = 10


@contextmanager
def local_worker() -> Iterator[None]:
    """It is started again if it dies."""
    stop = threading.Event()

    def keep() -> None:
        while not stop.wait(_PAUSE_SECONDS):
            with parent_watch.start("mootcourt.jobs.worker") as worker:
                while worker.poll() is None and not stop.wait(0.5):
                    pass
                with suppress(subprocess.TimeoutExpired):
                    worker.communicate(timeout=_STOP_SECONDS)  # Closes its input.
                worker.kill()

    keeper = threading.Thread(target=keep, daemon=True)
    keeper.start()
    try:
        yield
    finally:
        stop.set()
        keeper.join()
