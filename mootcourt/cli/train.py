"""`mootcourt train`."""

from pathlib import Path
from typing import Annotated

import typer

from core.judgment.design import Design
from core.summaries.design import SummaryDesign
from core.text.rule import TextRule
from mootcourt.cli.evaluate import say_scores, say_summary_scores
from mootcourt.cli.options import (
    CorpusName,
    Name,
    Output,
    Replace,
    destination,
    listed,
    with_settings,
)
from mootcourt.cli.output import say, say_table, showing_progress
from trainers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

Data = Annotated[Path, typer.Argument(help="A data set's name, a table, or a --corpus.")]

app = typer.Typer(help="Train a model. Repeat a command to resume it.", no_args_is_help=True)


@app.command()
@with_settings
def classifier(
    data: Data,
    design: Design,
    settings: TrainingSettings,
    rule: TextRule,
    name: Name = None,
    output: Output = None,
    corpus: CorpusName = None,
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
) -> None:
    """Train or harden a classifier, with its TF-IDF baseline."""
    from mootcourt.services import datasets, models, training

    folder, names = destination(name, output, models.folder_for), tuple(listed(labels))
    source = datasets.read(data, corpus).under(rule)
    source = datasets.Data(source.cases, source.notes, names or source.labels)
    start = models.find_folder(start_from) if start_from else None
    plan = training.Plan(source, design, settings, start, examples)
    with showing_progress() as progress:
        card = training.train(plan, folder, replace, progress)
    say(f"Saved in {folder}. Macro-F1 on dev: {card.training.dev_score:.3f}.")
    if card.test_scores:
        say_scores(card.test_scores)


@app.command()
@with_settings
def summarizer(
    data: Data,
    design: SummaryDesign,
    settings: SummarySettings,
    name: Name = None,
    output: Output = None,
    corpus: CorpusName = None,
    start_from: Annotated[
        str | None, typer.Option(help="The supervised summarizer that the other methods improve.")
    ] = None,
    replace: Replace = False,
) -> None:
    """Train a summarizer on documents with reference summaries."""
    from mootcourt.services import datasets, models, summarizers, summary_training
    from trainers.summaries.data import divide

    folder = destination(name, output, models.folder_for)
    start = summarizers.find_folder(start_from) if start_from else None
    source = datasets.read(data, corpus)
    pairs = divide(source.cases, settings.held_out, settings.max_cases)
    plan = summary_training.SummaryPlan(pairs, source.notes, design, settings, start)
    with showing_progress() as progress:
        card = summary_training.train(plan, folder, replace, progress)
    logged = card.training.figures | {"mean ROUGE on dev": card.training.dev_rouge}
    say_table(
        [
            {"epoch": str(epoch + 1)} | {name: f"{v[epoch]:.4f}" for name, v in logged.items()}
            for epoch in range(settings.epochs)
        ]
    )
    say(f"Saved in {folder}.")
    if card.test_scores:
        say_summary_scores(card.test_scores)
