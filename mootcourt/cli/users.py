"""`mootcourt users`."""

import sys
from typing import Annotated

import typer

from mootcourt.cli.shared.output import say, say_table
from mootcourt.services.accounts import accounts, links
from mootcourt.services.accounts.credentials import folded
from mootcourt.services.accounts.roles import COMMAND_LINE, Role
from mootcourt.services.studies import studies

Name = Annotated[str, typer.Argument(help="The account's name.")]
RoleOption = Annotated[Role, typer.Option(help="What the person may do.")]
Url = Annotated[
    str, typer.Option("--public-url", envvar="MOOTCOURT_PUBLIC_URL", help="The server's address.")
]
_LOCAL = "http://127.0.0.1:8501"

app = typer.Typer(no_args_is_help=True)


@app.command()
def add(name: Name, role: RoleOption = "annotator") -> None:
    """Make an account. Its password is asked for, or read from standard input."""
    password = (
        typer.prompt("Password", hide_input=True, confirmation_prompt=True)
        if sys.stdin.isatty()
        else sys.stdin.readline().rstrip("\r\n")
    )
    accounts.add(COMMAND_LINE, name, password, role)
    say(f"Added {name} as {role}.")


@app.command()
def invite(
    role: RoleOption = "annotator",
    note: Annotated[str, typer.Option(help="Who it is for, to tell it from others.")] = "",
    days: Annotated[float, typer.Option(help="How long it lasts.")] = 7,
    study: Annotated[str | None, typer.Option(help="A study that they may then rate.")] = None,
    url: Url = _LOCAL,
) -> None:
    """Print a link with which one person can make an account."""
    study_id = studies.find(COMMAND_LINE, study).id if study else None
    say(links.address(url, links.invite(COMMAND_LINE, role, note, days, study_id)))


@app.command()
def reset(name: Name, url: Url = _LOCAL) -> None:
    """Print a link with which the person can choose a new password, within a day."""
    say(links.address(url, links.reset(COMMAND_LINE, name)))


@app.command()
def revoke(
    number: Annotated[int, typer.Argument(help="The link's number in the list.", max=2**31 - 1)],
) -> None:
    """Make an unused link stop working."""
    links.revoke(COMMAND_LINE, number)
    say(f"Link {number} is revoked.")


@app.command()
def change(
    name: Name,
    role: Annotated[Role | None, typer.Option(help="A new role.")] = None,
    active: Annotated[
        bool | None, typer.Option("--activate/--deactivate", help="Whether it can be signed in to.")
    ] = None,
) -> None:
    """Change a role, or deactivate an account. Its ratings stay."""
    accounts.change(COMMAND_LINE, name, role, active)
    say_table([row for row in accounts.rows(COMMAND_LINE) if folded(row["Name"]) == folded(name)])


@app.command("list")
def list_users() -> None:
    """List the accounts, and the links that have not been used."""
    for rows in (accounts.rows(COMMAND_LINE), links.rows(COMMAND_LINE)):
        if rows:
            say_table(rows)
            say("")
