"""`mootcourt models`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from core.errors import MootcourtError
from core.judgment.designs import ChatDesign
from mootcourt.cli.evaluate import say_scores, say_summary_scores
from mootcourt.cli.jobs import confirm_and_remove
from mootcourt.cli.shared.options import Replace, Yes, listed, with_settings
from mootcourt.cli.shared.output import complain, say, say_table, showing_progress, write_new
from mootcourt.presentation.data_wording import describe_rule
from mootcourt.presentation.model_wording import (
    describe_design,
    describe_robustness,
    describe_training,
)
from mootcourt.presentation.wording import NOT_ADVICE
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.models import catalogue, connections, model_transfer, models, summarizers
from mootcourt.services.models.catalogue import describe
from mootcourt.services.models.downloads import pretrained_models
from mootcourt.services.models.model_transfer import export_model
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact

Name = Annotated[str, typer.Argument(help="The model's name.")]

app = typer.Typer(no_args_is_help=True)


@app.command("list")
def list_models() -> None:
    """List the starter models and your own."""
    for name in [*models.model_folders(), *summarizers.names()]:
        try:
            say(f"{name}: {describe(name)}")
        except MootcourtError as error:
            complain(str(error))


@app.command()
def show(name: Annotated[str, typer.Argument(help="A model's name or folder.")]) -> None:
    """Print a model's card."""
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
    facts = [
        data.question,
        describe_design(card),
        describe_training(card),
        describe_robustness(card),
        data.description,
    ]
    facts.append(describe_rule(data.rule))
    say("\n".join(filter(None, [*facts, data.credit, f"Terms of the data: {data.terms}"])) + "\n")
    if card.test_scores:
        say_scores(card, card.test_scores)
    say("\n".join([*data.limits, NOT_ADVICE]))


@app.command()
def compare() -> None:
    """Print every model's test scores."""
    for rows in catalogue.comparison(list(catalogue.cards())):
        say_table(rows)
        say("")


@app.command()
def export(name: Name, file: Annotated[Path, typer.Argument(help="The ZIP file to make.")]) -> None:
    """Pack a model for another installation."""
    write_new(file, export_model(COMMAND_LINE, name))


@app.command("import")
def import_model(
    name: Name,
    source: Annotated[
        Path, typer.Argument(help="Its ZIP file, its folder, or its name on the hub.")
    ],
) -> None:
    """Add an exported model, or a Hugging Face sequence classifier."""
    destination = artifacts.folder_for(Artifact.MODEL, name)
    with showing_progress() as progress:
        if models.is_on_the_hub(source.as_posix()):
            model_transfer.import_from_the_hub(source.as_posix(), destination, progress)
        else:
            model_transfer.import_model([source], destination, progress)
    say(f"{name}: {catalogue.describe(name)}")


@app.command()
@partial(with_settings, without={"architecture", "refused_options"})
def connect(
    name: Name,
    design: ChatDesign,
    question: Annotated[str, typer.Option(help="What the model is asked of each case.")],
    labels: Annotated[str, typer.Option(help="Its possible answers, separated by commas.")],
    replace: Replace = False,
) -> None:
    """Add a chat model behind an OpenAI-style API, after trying it on fictional cases."""
    complain(f"Sending {connections.TRIAL_REQUESTS} fictional cases to {design.address}.")
    with showing_progress() as progress:
        connections.connect(COMMAND_LINE, name, design, question, listed(labels), replace, progress)
    say(f"{name}: {catalogue.describe(name)}")


@app.command()
def delete(name: Name, yes: Yes = False) -> None:
    """Delete one of your models. Campaigns and studies of it stay."""
    confirm_and_remove(Artifact.MODEL, name, yes)


@app.command()
def download(
    papers: Annotated[
        bool, typer.Option("--papers", help="Also the papers' encoders and translation models.")
    ] = False,
) -> None:
    """Fetch every pretrained model that the defaults use, so that they then work offline."""
    from core.encoders.hub import pretrained_folder

    missing, fetched = 0, set[str]()
    with showing_progress() as progress:
        for source, revision in pretrained_models(papers):
            try:
                pretrained_folder(source, revision, progress)
                if source not in fetched:
                    say(f"{source} is on this machine.")
                fetched.add(source)
            except MootcourtError as error:
                complain(str(error))
                missing += 1
    raise typer.Exit(bool(missing))
