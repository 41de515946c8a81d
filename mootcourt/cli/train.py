"""`mootcourt train`."""

from pathlib import Path
from typing import Annotated

import typer

from core.errors import MootcourtError
from core.judgment.design import Design
from core.text.rule import TextRule
from mootcourt.cli.evaluate import say_scores
from mootcourt.cli.options import CorpusName, Replace, with_settings
from mootcourt.cli.output import say, showing_progress
from trainers.settings import TrainingSettings


@with_settings
def train(
    data: Annotated[Path, typer.Argument(help="A data set's name, a table, or a --corpus.")],
    design: Design,
    settings: TrainingSettings,
    rule: TextRule,
    name: Annotated[str | None, typer.Option(help="The new model's name.")] = None,
    output: Annotated[Path | None, typer.Option(help="A folder for it, instead of a name.")] = None,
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
    """Train or harden a classifier, with its TF-IDF baseline. Repeat the command to resume it."""
    from mootcourt.services import datasets, models, training

    if (name is None) == (output is None):
        raise MootcourtError("Give the new model either a --name or an --output folder.")
    destination = output.resolve() if output else training.folder_for(name or "")
    names = tuple(label.strip() for label in labels.split(",")) if labels else None
    source = datasets.read(data, corpus).under(rule)
    source = datasets.Data(source.cases, source.notes, names or source.labels)
    start = models.find_folder(start_from) if start_from else None
    plan = training.Plan(source, design, settings, start, examples)
    with showing_progress() as progress:
        card = training.train(plan, destination, replace, progress)
    say(f"Saved in {destination}. Macro-F1 on dev: {card.training.dev_score:.3f}.")
    if card.test_scores:
        say_scores(card.test_scores)
