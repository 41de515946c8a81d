"""`mootcourt evaluate`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from mootcourt.cli.options import AsJson, File, ModelName
from mootcourt.cli.output import complain, say, say_json, showing_progress

if TYPE_CHECKING:
    from core.judgment.card import Evaluation


def evaluate(
    file: File,
    model_name: ModelName = "echr",
    split: Annotated[
        str | None,
        typer.Option(help="train, dev, test or all. By default test, if the table has splits."),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Score a model on labelled cases, beside its baselines."""
    from core.datasets.cases import Case
    from core.datasets.table import read_cases
    from core.errors import MootcourtError
    from mootcourt.services import evaluation, models

    every_case, skipped = read_cases(file), []
    cases = evaluation.in_split(every_case, split)
    if len(cases) < len(every_case):
        complain(
            f"Scoring the {split or 'test'} split: {len(cases):,} of {len(every_case):,} cases."
        )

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

    rows = score_rows(scores)
    widths = {name: max(len(name), *(len(row[name]) for row in rows)) for name in rows[0]}
    for row in [{name: name for name in widths}, *rows]:
        say("   ".join(row[name].ljust(width) for name, width in widths.items()).rstrip())
    say("\n".join([SCORES_KEY, *cautions(scores)]))
