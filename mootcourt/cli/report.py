"""`mootcourt report`."""

from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from core.judgment.design import Design
from core.robustness.settings import ReportSettings
from core.summaries.design import SummaryDesign
from core.text.rule import TextRule
from mootcourt.cli.options import CorpusName, Name, Output, destination, listed, with_settings
from mootcourt.cli.output import complain, say, say_table, showing_progress
from trainers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

Data = Annotated[list[Path], typer.Argument(help="Data sets' names, tables, or a --corpus.")]
Models = Annotated[
    str | None, typer.Option(help="Measure these models, separated by commas, and train none.")
]

app = typer.Typer(
    help="Make a paper's tables. Repeat a command to resume it.", no_args_is_help=True
)


@app.command()
@partial(with_settings, without={"encoder", "architecture", "method", "seed"})
def robustness(
    data: Data,
    settings: ReportSettings,
    design: Design,
    training: TrainingSettings,
    name: Name = None,
    output: Output = None,
    models: Models = None,
    corpus: CorpusName = None,
) -> None:
    """Train and attack a grid of models, for the paper's Tables 1 to 5."""
    from mootcourt.services import datasets, reports, robustness, robustness_tables

    folder = destination(name, output, reports.folder_for)
    with showing_progress() as progress:
        sources = [datasets.read(source, corpus).under(TextRule()) for source in data]
        made = robustness.make_report(
            sources, settings, design, training, listed(models), folder, progress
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


@app.command()
@partial(with_settings, without={"selector", "method", "reward"})
def summaries(
    data: Data,
    design: SummaryDesign,
    settings: SummarySettings,
    name: Name = None,
    output: Output = None,
    models: Models = None,
    corpus: CorpusName = None,
) -> None:
    """Train and score selectors, rewards and ablations, for the paper's Tables 1 to 3."""
    from mootcourt.services import datasets, reports, summary_report, summary_wording

    folder = destination(name, output, reports.folder_for)
    with showing_progress() as progress:
        sources = [datasets.read(source, corpus) for source in data]
        made = summary_report.make_report(
            sources, design, settings, listed(models), folder, progress
        )
    for title, rows in summary_wording.tables(made).items():
        say(title)
        say_table(rows)
        say("")
    for caution in summary_wording.cautions([line.score for line in made.lines]):
        complain(caution)
    say(f"{summary_wording.METHOD_NOTE}\nSaved in {folder}.")
