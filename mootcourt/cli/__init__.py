"""The `mootcourt` command. Commands import what they need when run, so that help is quick."""

import gc
import io
import sys
from typing import Annotated

import typer

from core.errors import MootcourtError, explaining
from mootcourt import __version__
from mootcourt.cli import (
    attack,
    backup,
    data,
    evaluate,
    explain,
    jobs,
    models,
    predict,
    report,
    serve,
    study,
    summarize,
    train,
    users,
)
from mootcourt.cli.shared.output import complain, say

app = typer.Typer(
    help="See how easily rewording changes a legal model's decision.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,  # Rich is slow to import.
    # A rich traceback could print the variables that hold a case.
    pretty_exceptions_enable=False,
)
for command in (
    serve.serve,
    predict.predict,
    explain.explain,
    attack.attack,
    summarize.summarize,
    evaluate.evaluate,
    jobs.worker,
    backup.backup,
    backup.restore,
):
    app.command()(command)
for group in (train, report, data, models, jobs, users, study):
    app.add_typer(group.app, name=group.__name__.rpartition(".")[2])


def _say_version(is_asked: bool) -> None:
    if is_asked:
        say(f"mootcourt {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    _: Annotated[
        bool, typer.Option("--version", callback=_say_version, help="Print the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    gc.set_threshold(100_000)  # At the usual 700, collections slow PyTorch's import by a second.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every case.
    try:
        with explaining():
            app()
    except MootcourtError as error:
        complain(str(error))
        sys.exit(1)
