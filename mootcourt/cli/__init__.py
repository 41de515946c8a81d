"""The `mootcourt` command. Only the module of the command that is run gets imported."""

import gc
import io
import sys
from importlib import import_module
from typing import Annotated

import typer

from core.errors import MootcourtError, explaining
from mootcourt import __version__
from mootcourt.cli.shared.output import complain, say

# A command is the function of its name in its module. A group is its module's `app`.
_COMMANDS = {
    "serve": "Open the workbench in a browser.",
    "predict": "Predict each case's label, with calibrated probabilities.",
    "explain": "Score each word by how much it supports the prediction.",
    "attack": "Look for a few changes that flip each case's prediction.",
    "sensitivity": "Test whether the answer changes with what should not matter.",
    "summarize": "Choose each case's main sentences.",
    "evaluate": "Score a classifier or a summarizer, beside its baselines.",
    "worker": "Take jobs from the queue until stopped. A server has a worker of its own.",
    "backup": "Save the home folder and the database. The server can keep running.",
    "restore": "Unpack a backup into a new home folder and database.",
    "train": "Train a model. Repeat a command to resume it.",
    "report": "Make a paper's tables. Repeat a command to resume it.",
    "data": "Make, read and audit data sets.",
    "models": "List, compare, export, import, connect and delete models.",
    "jobs": "Launch, watch, cancel and resume background jobs.",
    "users": "Manage accounts and invitations.",
    "study": "Have people validate adversarial examples.",
}
_OTHER_MODULES = {"worker": "jobs", "restore": "backup"}


def _root(version: Annotated[bool, typer.Option("--version", help="Print it.")] = False) -> None:
    """See how easily rewording changes a legal model's decision."""
    if version:
        say(f"mootcourt {__version__}")


def _app_for(asked: list[str]) -> typer.Typer:
    # Rich is slow to import, and its tracebacks could print the variables that hold a case.
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True, no_args_is_help=True)(_root)
    for name, summary in _COMMANDS.items():
        module = (
            import_module(f"{__name__}.{_OTHER_MODULES.get(name, name)}") if name in asked else None
        )
        if module and name not in _OTHER_MODULES and hasattr(module, "app"):
            app.add_typer(module.app, name=name, help=summary)
        else:
            app.command(name, help=summary)(getattr(module, name, lambda: None))
    return app


def main() -> None:
    gc.set_threshold(100_000)  # At the usual 700, collections slow PyTorch's import by a second.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every case.
    try:
        with explaining():
            _app_for([word for word in sys.argv[1:] if not word.startswith("-")][:1])()
    except MootcourtError as error:
        complain(str(error))
        sys.exit(1)
