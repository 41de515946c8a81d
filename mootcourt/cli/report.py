"""`mootcourt report`."""

from functools import partial
from typing import Annotated, Any

import typer
from pydantic import Field

from core.judgment.config import ModelConfig
from core.robustness.report import Report
from core.robustness.settings import ReportSettings
from core.summaries.config import SummarizerConfig
from core.summaries.report import SUMMARY_REPORT, SummaryReport
from mootcourt.cli.jobs import run
from mootcourt.cli.shared.options import Background, Target, listed, with_settings
from mootcourt.cli.shared.output import complain, say, say_table
from mootcourt.jobs.kinds import ReportRobustness, ReportSummaries
from mootcourt.presentation import robustness_tables, summary_wording
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.models import models
from mootcourt.services.reports import reports
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

Data = Annotated[list[str], typer.Argument(help="Data sets' names, tables, or a --corpus.")]


class ReportTarget(Target):
    models: str = Field("", description="Measure these models, separated by commas; train none.")

    @property
    def given(self) -> dict[str, Any]:
        return dict(self) | {"models": listed(self.models)}


app = typer.Typer(no_args_is_help=True)


@app.command()
@partial(with_settings, without={"encoder", "architecture", "method", "seed"})
def robustness(
    data: Data,
    target: ReportTarget,
    settings: ReportSettings,
    design: ModelConfig,
    training: TrainingSettings,
    update_cards: Annotated[
        bool, typer.Option("--update-cards", help="Put each model's worst case on its card.")
    ] = False,
    background: Background = False,
) -> None:
    """Train and attack a grid of models, for the paper's Tables 1 to 5."""
    work = ReportRobustness(
        data=tuple(data),
        **target.given,
        settings=settings,
        design=design,
        training=training,
        update_cards=update_cards,
    )
    for name in work.models:
        if notice := describe_sending(models.find_card(name), None):
            complain(notice)
    if not run(work, background):
        return
    made = Report.read(work.folder / reports.REPORT, "report")
    for table in robustness_tables.tables(made):
        say(f"Table {table.number}. {table.title}{'' if table.rows else ': not run.'}")
        if table.rows:
            say_table(table.rows)
        say("")
    if rows := robustness_tables.overview_rows(made):
        say(robustness_tables.OVERVIEW)
        say_table(rows)
        say("")
    for caution in robustness_tables.cautions(made):
        complain(caution)
    say(robustness_tables.method_note(made))
    if made.failures:
        raise typer.Exit(1)


@app.command()
@partial(with_settings, without={"selector", "method", "reward"})
def summaries(
    data: Data,
    target: ReportTarget,
    design: SummarizerConfig,
    settings: SummarySettings,
    background: Background = False,
) -> None:
    """Train and score selectors, rewards and ablations, for the paper's Tables 1 to 3."""
    work = ReportSummaries(data=tuple(data), **target.given, settings=settings, design=design)
    if not run(work, background):
        return
    made = SummaryReport.read(work.folder / SUMMARY_REPORT, "report")
    for title, rows in summary_wording.tables(made).items():
        say(title)
        say_table(rows)
        say("")
    for caution in summary_wording.cautions([line.score for line in made.lines]):
        complain(caution)
    say(summary_wording.METHOD_NOTE)
