"""Results go to standard output; progress and complaints to standard error."""

import json
import re
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from core.errors import MootcourtError
from core.progress import Progress, logging_progress
from core.text.files import replacing
from mootcourt.presentation.wording import table_lines

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def say(text: str) -> None:
    """Control characters are dropped, so a case's text cannot drive the terminal."""
    print(_CONTROL_CHARACTERS.sub("", text), flush=True)


def say_json(value: object) -> None:
    print(json.dumps(value, allow_nan=False), flush=True)


def say_table(rows: Sequence[dict[str, str]], write: Callable[[str], None] = say) -> None:
    write("\n".join(table_lines(rows)))


def write_new(file: Path, content: bytes) -> None:
    if file.exists():
        raise MootcourtError(f"{file} exists: choose another name.")
    with replacing(file) as unfinished:
        unfinished.write_bytes(content)
    say(f"Saved {file}.")


def complain(message: str) -> None:
    print(_CONTROL_CHARACTERS.sub("", message), file=sys.stderr, flush=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """A bar on a terminal; elsewhere, a line now and then."""
    if not sys.stderr.isatty():
        yield logging_progress(complain)
        return
    from rich import progress as bars
    from rich.console import Console

    with bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        redirect_stdout=sys.stdout.isatty(),
    ) as bar:
        task = bar.add_task("Starting", total=None)
        yield lambda stage, done, total: bar.update(
            task, description=stage, completed=done, total=total
        )
