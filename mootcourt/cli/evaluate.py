"""`mootcourt evaluate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import typer

from mootcourt.cli.cases import choose_part, choose_split, read_all
from mootcourt.cli.options import AsJson, File, ModelName, Part, SplitName
from mootcourt.cli.output import complain, say, say_json, say_table, showing_progress

if TYPE_CHECKING:
    from core.judgment.card import Evaluation


def evaluate(
    file: File,
    model_name: ModelName = "echr",
    split: SplitName = None,
    part: Part = None,
    as_json: AsJson = False,
) -> None:
    """Score a model on labelled cases, beside its baselines."""
    from core.datasets.cases import Case
    from core.errors import MootcourtError
    from mootcourt.services import evaluation, models

    cases, skipped = choose_part(choose_split(read_all([file]), split), model_name, part), []

    def skip(case: Case, error: MootcourtError) -> None:
        complain(f"{case.id}: {error}")
        skipped.append(case.id)

    with showing_progress() as progress:
        scores = evaluation.evaluate(models.load(model_name, progress), cases, progress, skip)
    if as_json:
        overall, *subsets = (found.model_dump() for found in scores)
        say_json(overall | {"subsets": subsets, "skipped": skipped})
    else:
        say_scores(scores)
    if skipped:
        raise typer.Exit(1)


def say_scores(scores: Sequence["Evaluation"]) -> None:
    from mootcourt.services.wording import SCORES_KEY, cautions, score_rows

    say_table(score_rows(scores))
    say("\n".join([SCORES_KEY, *cautions(scores)]))
