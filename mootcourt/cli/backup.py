"""`mootcourt backup` and `mootcourt restore`."""

from pathlib import Path
from typing import Annotated

import typer

from mootcourt.cli.shared.output import say, showing_progress
from mootcourt.services.storage import backups
from mootcourt.services.storage.home import home


def backup(file: Annotated[Path, typer.Argument(help="The ZIP file to make.")]) -> None:
    with showing_progress() as progress:
        backups.back_up(file, progress)
    say(f"Saved {file}. It holds cases and accounts, so keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    with showing_progress() as progress:
        backups.restore(file, progress)
    say(f"Restored into {home()}.")
