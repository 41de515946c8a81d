"""`mootcourt report`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from core.errors import MootcourtError
from core.judgment.design import Design
from core.robustness.settings import ReportSettings
from core.text.rule import TextRule
from mootcourt.cli.options import CorpusName, with_settings
from mootcourt.cli.output import complain, say, say_table, showing_progress
from trainers.settings import TrainingSettings


@partial(with_settings, without={"encoder", "architecture", "method", "seed"})
def report(
    data: Annotated[list[Path], typer.Argument(help="Data sets' names, tables, or a --corpus.")],
    settings: ReportSettings,
    design: Design,
    training: TrainingSettings,
    name: Annotated[
        str | None, typer.Option(help="A name, to see it on the Robustness page.")
    ] = None,
    output: Annotated[Path | None, typer.Option(help="A folder for it, instead of a name.")] = None,
    models: Annotated[
        str | None, typer.Option(help="Measure these models, separated by commas, and train none.")
    ] = None,
    corpus: CorpusName = None,
) -> None:
    """Train and attack a grid of models, for the paper's Tables 1 to 5. Repeat to resume."""
    from mootcourt.services import datasets, reports, robustness, robustness_tables

    if (name is None) == (output is None):
        raise MootcourtError("Give the report either a --name or an --output folder.")
    folder = output.resolve() if output else reports.folder_for(name or "")
    trained = [model.strip() for model in models.split(",")] if models else []
    with showing_progress() as progress:
        sources = [datasets.read(source, corpus).under(TextRule()) for source in data]
        made = robustness.make_report(
            sources, settings, design, training, trained, folder, progress
        )
    for table in robustness_tables.tables(made):
        say(f"Table {table.number}. {table.title}{'' if table.rows else ': not run.'}")
        if table.rows:
            say_table(table.rows)
        say("")
    for caution in robustness_tables.cautions(made):
        complain(caution)
    say(f"{robustness_tables.method_note(made)}\nSaved in {folder}.")
    if made.failures:
        raise typer.Exit(1)
