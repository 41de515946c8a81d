"""`mootcourt evaluate`."""

from collections.abc import Sequence
from functools import partial

import typer
from pydantic import BaseModel

from core.datasets.cases import Case, grouped_by
from core.errors import MootcourtError
from core.judgment.card import Card, Evaluation
from core.summaries.card import SummaryScore
from mootcourt.cli.shared.cases import announce, choose_part, choose_split, read_all
from mootcourt.cli.shared.options import (
    AsJson,
    ByColumn,
    File,
    ModelName,
    Part,
    Sentences,
    SplitName,
)
from mootcourt.cli.shared.output import complain, say, say_json, say_table, showing_progress
from mootcourt.presentation import model_wording, summary_wording
from mootcourt.services.models import models, summarizers


def evaluate(
    file: File,
    model_name: ModelName = "echr",
    split: SplitName = None,
    part: Part = None,
    by: ByColumn = None,
    sentences: Sentences = None,
    as_json: AsJson = False,
) -> None:
    cases, skipped = grouped_by(choose_split(read_all([file]), split), by), list[str]()

    def skip(case: Case, error: MootcourtError) -> None:
        complain(f"{case.id}: {error}")
        skipped.append(case.id)

    is_summarizer = summarizers.exists(model_name)
    if (part or by) if is_summarizer else sentences:
        raise MootcourtError(
            "--part and --by are for classifiers, and --sentences for summarizers."
        )
    scores: Sequence[BaseModel]
    with showing_progress() as progress:
        if is_summarizer:
            from mootcourt.services.summaries import summary_evaluation

            scores = scored = summary_evaluation.evaluate(
                model_name, cases, sentences, progress, skip
            )
            others, show = "baselines", partial(say_summary_scores, scored)
        else:
            from mootcourt.services.classification import evaluation

            cases, model = choose_part(cases, model_name, part), models.load(model_name, progress)
            announce(model_name, cases)
            scores = found = evaluation.evaluate(model, cases, progress, skip)
            if unlike := sum(bool(case.caution) for case in cases):
                complain(f"Texts that are unlike the model's own cases: {unlike:,}.")
            others, show = "subsets", partial(say_scores, model.card, found)
    if as_json:
        first, *rest = (score.model_dump() for score in scores)
        say_json(first | {others: rest, "skipped": skipped})
    else:
        show()
    if skipped:
        raise typer.Exit(1)


def say_summary_scores(scores: Sequence[SummaryScore]) -> None:
    say_table(summary_wording.score_rows(scores))
    method = f"On {summary_wording.scope(scores[0])}. {summary_wording.METHOD_NOTE}"
    say("\n".join([method, *summary_wording.cautions(scores)]))


def say_scores(card: Card, scores: Sequence[Evaluation]) -> None:
    if rows := model_wording.label_rows(card, scores[0]):
        say_table(rows)
        say("")
    say_table(model_wording.score_rows(scores))
    say("\n".join([model_wording.scores_key(scores[0]), *model_wording.cautions(scores)]))
