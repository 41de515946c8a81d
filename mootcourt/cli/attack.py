"""`mootcourt attack`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, grouped_by
from core.errors import MootcourtError
from core.progress import Progress
from mootcourt.cli.shared.cases import Answer, answer_each, choose_split, read_all
from mootcourt.cli.shared.options import (
    AsJson,
    ByColumn,
    Files,
    ModelName,
    Part,
    Question,
    SplitName,
    with_settings,
)
from mootcourt.cli.shared.output import complain, say, say_table
from mootcourt.presentation import campaign_wording
from mootcourt.presentation.attack_wording import describe_kind, describe_result, describe_swap
from mootcourt.presentation.wording import percent
from mootcourt.services.attacks import attacks
from mootcourt.services.attacks.campaigns import Campaign
from mootcourt.services.models.models import Model, with_question


@with_settings
def attack(
    files: Files,
    settings: AttackSettings,
    model_name: ModelName = "echr",
    question: Question = None,
    split: SplitName = None,
    part: Part = None,
    by: ByColumn = None,
    output: Annotated[
        Path | None,
        typer.Option(help="A folder for results, a CSV and a summary. Repeat to resume."),
    ] = None,
    parallel: Annotated[
        int | None,
        typer.Option(min=1, help="Cases at a time, sharing batches: 16 on a GPU, else 1."),
    ] = None,
    trace: Annotated[bool, typer.Option(help="Give the probabilities after each change.")] = False,
    as_json: AsJson = False,
) -> None:
    def answers(
        model: Model, cases: Sequence[Case], progress: Progress
    ) -> Iterator[Answer | MootcourtError]:
        campaign = Campaign(model, settings, trace, output)
        for found in campaign.run(cases, progress, parallel):
            yield found if isinstance(found, MootcourtError) else _answer(found)
        summary, write = campaign.summary, complain if as_json else say
        if len(cases) > 1 and summary.groups:
            for rows in campaign_wording.tables(summary).values():
                write("")
                say_table(rows, write)
        for note in campaign_wording.notes(summary, many=len(cases) > 1):
            write(note)

    attacks.check(settings)
    cases, name = (
        grouped_by(choose_split(read_all(files), split), by),
        with_question(model_name, question),
    )
    answer_each(
        cases, name, part, as_json, answers, lambda card, _: attacks.requests_for(card, settings)
    )


def _answer(result: AttackResult) -> Answer:

    lines = [f"{result.status}. {describe_result(result)}"]
    for change in result.changes:
        first = change[0]
        after = first.probabilities and percent(first.probabilities[result.before.label])
        lines.append(
            f"{first.start:>8}  {describe_swap(change)}  ({describe_kind(change)})  {after or ''}"
        )
    return Answer(result.model_dump(mode="json"), "\n".join(map(str.rstrip, lines)))
