"""`mootcourt models`."""

from typing import Annotated

import typer

from core.errors import MootcourtError
from mootcourt.cli.evaluate import say_scores, say_summary_scores
from mootcourt.cli.output import complain, say

app = typer.Typer(help="List models and read their cards.", no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """List the starter models and your own."""
    from mootcourt.services import models, summarizers
    from mootcourt.services.catalogue import describe

    for name in [*models.model_folders(), *summarizers.names()]:
        try:
            say(f"{name}: {describe(name)}")
        except MootcourtError as error:
            complain(str(error))


@app.command()
def show(name: Annotated[str, typer.Argument(help="A model's name or folder.")]) -> None:
    """Print a model's card."""
    from mootcourt.services import models, summarizers
    from mootcourt.services.catalogue import describe
    from mootcourt.services.data_wording import describe_rule
    from mootcourt.services.wording import NOT_ADVICE, describe_design, describe_training

    if summarizers.exists(name):
        say(describe(name))
        if found := summarizers.find_card(name):
            notes = found.data
            say("\n".join([notes.description, notes.credit, f"Terms of the data: {notes.terms}"]))
            if found.test_scores:
                say_summary_scores(found.test_scores)
            say("\n".join(notes.limits))
        return
    card = models.find_card(name)
    data = card.data
    facts = [data.question, describe_design(card), describe_training(card), data.description]
    facts.append(describe_rule(data.rule))
    say("\n".join(filter(None, [*facts, data.credit, f"Terms of the data: {data.terms}"])) + "\n")
    if card.test_scores:
        say_scores(card.test_scores)
    say("\n".join([*data.limits, NOT_ADVICE]))
