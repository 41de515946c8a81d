"""How slow work reports itself."""

from collections.abc import Callable

Progress = Callable[[str, int, int], None]
"""Called with the stage, the steps done and their total. It may raise to stop the work."""


def ignore_progress(stage: str, done: int, total: int) -> None:
    """The `Progress` of a caller that shows none."""


class Stopped(BaseException):
    """Raised by a `Progress` whose user no longer wants the work. Like Ctrl-C, it is no error."""
