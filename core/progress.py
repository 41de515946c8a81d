"""How slow work reports itself."""

import math
import time
from collections.abc import Callable, Sized

_SECONDS_BETWEEN_LOG_LINES = 15

Progress = Callable[[str, int, int], None]
"""Called with the stage, the steps done and their total. It may raise to stop the work."""


LOADING = "Loading the model"
"""A stage that takes seconds, and cannot report during them."""


def ignore_progress(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


class Stopped(BaseException):
    """Raised by a `Progress` whose user no longer wants the work. Like Ctrl-C, it is no error."""


def within(whole: str, progress: Progress) -> Progress:
    """For one part of a larger work, whose stages then begin with its name."""
    return lambda stage, done, total: progress(f"{whole}: {stage}", done, total)


def pinned(progress: Progress, stage: str, done: int | Sized, total: int) -> Progress:
    """For one step of a larger work, whose own stages are not shown. `done` may be a list."""
    return lambda *_: progress(stage, done if isinstance(done, int) else len(done), total)


def counted(stage: str, done: int, total: int) -> str:
    return f"{stage}: {done:,} of {total:,}" if total > 1 else stage


def report_download(progress: Progress, name: str, done: float, total: float) -> None:
    """`done` and `total` are in bytes."""
    progress(f"Downloading {name}, in MB", int(done / 1e6), math.ceil(total / 1e6))


def logging_progress(write: Callable[[str], None]) -> Progress:
    """A line now and then."""
    logged_at = time.monotonic()

    def log(stage: str, done: int, total: int) -> None:
        nonlocal logged_at
        if time.monotonic() - logged_at > _SECONDS_BETWEEN_LOG_LINES:
            logged_at = time.monotonic()
            write(counted(stage, done, total))

    return log
