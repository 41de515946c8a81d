"""`mootcourt train`."""

from pathlib import Path
from typing import Annotated

import typer

from core.errors import MootcourtError
from core.judgment.design import Design
from mootcourt.cli.evaluate import say_scores
from mootcourt.cli.options import with_settings
from mootcourt.cli.output import say, showing_progress
from trainers.settings import TrainingSettings


@with_settings
def train(
    data: Annotated[Path, typer.Argument(help="A table of labelled cases, or a --corpus.")],
    design: Design,
    settings: TrainingSettings,
    name: Annotated[str | None, typer.Option(help="The new model's name.")] = None,
    output: Annotated[Path | None, typer.Option(help="A folder for it, instead of a name.")] = None,
    corpus: Annotated[
        str | None, typer.Option(help="DATA is this corpus in its official form: echr.")
    ] = None,
    labels: Annotated[
        str | None, typer.Option(help="Names for the labels 0, 1, …, separated by commas.")
    ] = None,
    replace: Annotated[bool, typer.Option(help="Replace a model of the same name.")] = False,
) -> None:
    """Fine-tune a classifier and its TF-IDF baseline. Repeat the command to resume it."""
    from core.datasets.cases import DataNotes
    from core.datasets.corpora import find_corpus
    from core.datasets.table import read_cases
    from mootcourt.services import training

    if (name is None) == (output is None):
        raise MootcourtError("Give the new model either a --name or an --output folder.")
    destination = output.resolve() if output else training.folder_for(name or "")
    names = tuple(label.strip() for label in labels.split(",")) if labels else None
    if corpus:
        known = find_corpus(corpus)
        cases, notes, names = known.load(data), known.notes, names or known.labels
    else:
        cases, notes = read_cases(data), DataNotes(name=data.name)
    with showing_progress() as progress:
        card = training.train(cases, notes, names, design, settings, destination, replace, progress)
    say(f"Saved in {destination}. Macro-F1 on dev: {max(card.training.dev_macro_f1):.3f}.")
    if card.test_scores:
        say_scores(card.test_scores)
