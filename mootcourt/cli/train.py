"""`mootcourt train`."""

from pathlib import Path
from typing import Annotated

import typer

from core.judgment.config import ModelConfig
from core.judgment.folder import read_card
from core.summaries.card import read_summary_card
from core.summaries.config import SummarizerConfig
from core.text.rule import TextRule
from mootcourt.cli.evaluate import say_scores, say_summary_scores
from mootcourt.cli.jobs import run
from mootcourt.cli.shared.options import Background, Replace, Target, listed, with_settings
from mootcourt.cli.shared.output import say_table
from mootcourt.jobs.kinds import TrainClassifier, TrainSummarizer
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

Data = Annotated[str, typer.Argument(help="A data set's name, a table, or a --corpus.")]

app = typer.Typer(no_args_is_help=True)


@app.command()
@with_settings
def classifier(
    data: Data,
    design: ModelConfig,
    settings: TrainingSettings,
    rule: TextRule,
    target: Target,
    labels: Annotated[
        str | None, typer.Option(help="Names for the labels 0, 1, …, separated by commas.")
    ] = None,
    start_from: Annotated[
        str | None, typer.Option(help="A model to go on from, as when hardening it.")
    ] = None,
    examples: Annotated[
        Path | None,
        typer.Option(help="algorithm-2: ready adversarial examples, in place of an attack."),
    ] = None,
    replace: Replace = False,
    background: Background = False,
) -> None:
    """Train or harden a classifier, with its TF-IDF baseline."""
    work = TrainClassifier(
        data=data,
        **dict(target),
        start_from=start_from,
        replace=replace,
        design=design,
        settings=settings,
        rule=rule,
        labels=tuple(listed(labels)),
        examples=examples,
    )
    if run(work, background) and (card := read_card(work.folder)).test_scores:
        say_scores(card, card.test_scores)


@app.command()
@with_settings
def summarizer(
    data: Data,
    design: SummarizerConfig,
    settings: SummarySettings,
    target: Target,
    start_from: Annotated[
        str | None, typer.Option(help="The supervised summarizer that the other methods improve.")
    ] = None,
    replace: Replace = False,
    background: Background = False,
) -> None:
    """Train a summarizer on documents with reference summaries."""
    work = TrainSummarizer(
        data=data,
        **dict(target),
        start_from=start_from,
        replace=replace,
        design=design,
        settings=settings,
    )
    if not run(work, background):
        return
    card = read_summary_card(work.folder)
    logged = card.training.figures | {"mean ROUGE on dev": card.training.dev_rouge}
    say_table(
        [
            {"epoch": str(epoch + 1)} | {name: f"{v[epoch]:.4f}" for name, v in logged.items()}
            for epoch in range(settings.epochs)
        ]
    )
    if card.test_scores:
        say_summary_scores(card.test_scores)
