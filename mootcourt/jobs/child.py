"""The process of one job. It reads its work from standard input, writes its news to standard
output as JSON lines, and ends when its input closes. Everything else that it prints is its log."""

import json
import os
import sys
import threading
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from core.curves import Metrics, listener
from core.errors import ModelUnreachable, MootcourtError, machine_failure
from core.progress import logging_progress
from mootcourt.jobs.kinds import work_from
from mootcourt.jobs.parent_watch import when_input_closes
from mootcourt.services.storage.home import home
from mootcourt.services.storage.kinds import Artifact

NICENESS = 5
"""Pages come first, yet a job keeps a quarter of a busy core. At 19 it would starve."""

_SECONDS_BETWEEN_NEWS = 0.25
_POINTS_A_CURVE = 500


def run(given: dict[str, Any], tell: Callable[[dict[str, Any]], None]) -> None:
    log, told_at, names = logging_progress(print), 0.0, set[str]()
    one_at_a_time = threading.Lock()

    def plot(step: int, steps: int, metrics: Metrics) -> None:
        nonlocal names
        if step % -(-steps // _POINTS_A_CURVE) == 0 or metrics.keys() - names:
            tell({"step": step, "figures": metrics})
        names = set(metrics)

    def progress(stage: str, done: int, total: int) -> None:
        nonlocal told_at
        with one_at_a_time:
            log(stage, done, total)
            if time.monotonic() - told_at > _SECONDS_BETWEEN_NEWS:
                told_at = time.monotonic()
                tell({"status": {"stage": stage, "done": done, "total": total}})

    try:
        work = work_from(given)
        if work.makes != Artifact.REPORT:  # Its many trainings would share one curve.
            listener.set(plot)
        (encoders := home() / "encoders").mkdir(exist_ok=True)
        os.chdir(work.directory or encoders)
        tell({"state": "done", "message": work.run(progress)})
    except Exception as error:
        if not isinstance(error, MootcourtError | ModelUnreachable):
            with suppress(OSError):  # The log may be on the disk that is full.
                traceback.print_exc()
        tell({"state": "failed", "message": explain(error)})


def explain(error: BaseException) -> str:
    if cause := machine_failure(error):
        return cause
    if isinstance(error, MootcourtError):
        return str(error)
    return f"It failed with an unexpected {type(error).__name__}; its log has the details."


def main() -> None:
    # Before any thread starts: on Linux, each takes the priority of the one that made it.
    with suppress(psutil.AccessDenied):  # It was started lower still.
        psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", NICENESS))
    news = os.fdopen(os.dup(1), "w")
    os.dup2(2, 1)
    given = json.loads(sys.stdin.buffer.readline())
    when_input_closes(lambda: os._exit(1))
    run(given, lambda event: print(json.dumps(event), file=news, flush=True))


if __name__ == "__main__":
    main()
