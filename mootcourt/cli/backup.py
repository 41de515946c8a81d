"""`mootcourt backup` and `mootcourt restore`."""

from pathlib import Path
from typing import Annotated

import typer

from mootcourt.cli.shared.output import say, showing_progress


def backup(file: Annotated[Path, typer.Argument(help="The ZIP file to make.")]) -> None:
    """Save the home folder and the database. The server can keep running."""
    from mootcourt.services.storage import backups

    with showing_progress() as progress:
        backups.back_up(file, progress)
    say(f"Saved {file}. It holds cases and accounts, so keep it private.")


def restore(file: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Unpack a backup into a new home folder, and a new database if one is set."""
    from mootcourt.services.storage import backups
    from mootcourt.services.storage.home import home

    with showing_progress() as progress:
        backups.restore(file, progress)
    say(f"Restored into {home()}.")
