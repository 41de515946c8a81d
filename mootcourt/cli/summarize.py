"""`mootcourt summarize`."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import typer

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.progress import Progress
from core.summaries.comparison import Comparison
from core.text.files import load
from core.text.readers import read_document
from mootcourt.cli.shared.cases import Answer, print_answers, read_all
from mootcourt.cli.shared.options import AsJson, Files, Sentences
from mootcourt.cli.shared.output import complain
from mootcourt.presentation.summary_wording import (
    NO_OUTCOME,
    REWARD_PARTS,
    ROUGE_MEASURES,
    metric_rows,
    verdict,
)
from mootcourt.presentation.wording import table_lines
from mootcourt.services.models import summarizers
from mootcourt.services.summaries import summaries


def summarize(
    files: Files,
    model_names: Annotated[
        list[str] | None,
        typer.Option(
            "--model",
            help="A summarizer, a baseline or a folder. Repeat it to compare.",
            show_default="summary-rl",
        ),
    ] = None,
    sentences: Sentences = None,
    reference: Annotated[
        Path | None, typer.Option(help="A document with the reference summary of a single case.")
    ] = None,
    separate_opinions: Annotated[
        bool, typer.Option(help="Also take sentences from concurrences and dissents.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    names, cases = model_names or [summarizers.STARTERS[-1]], read_all(files)
    count = sentences or summarizers.usual_length(names)
    if reference and len(cases) > 1:
        raise MootcourtError("Several cases take their references from a column “summary”.")
    wanted = read_document(load(reference))[0] if reference else None

    def answers(cases: Sequence[Case], progress: Progress) -> Iterator[Answer | MootcourtError]:
        systems = [summarizers.load(name, progress) for name in names]
        for case in cases:
            if case.remark:
                complain(f"{case.id}: {case.remark}")
            try:
                given = case.summary if wanted is None else wanted
                found = summaries.compare(
                    case.document(), systems, count, given, progress, separate_opinions
                )
                yield Answer(found.as_json(), _prose(found))
            except MootcourtError as error:
                yield error

    print_answers(cases, as_json, answers)


def _prose(found: Comparison) -> str:
    lines = [f"Outcome: {' '.join(found.outcome.lines)}\n" if found.outcome.spans else NO_OUTCOME]
    for summary in found.summaries:
        lines.append(f"{summary.name}, {len(summary.picks)} of {len(found.source):,} sentences")
        for index in summary.picks:
            is_alone = len(found.summaries) > 1 == len(found.choosers(index))
            context = f"[{found.contexts[index]}] " * any(found.contexts[index])
            lines.append(f"{'+' if is_alone else '-'} {context}{found.beside_context(index)}")
        lines.append(f"Keywords: {', '.join(summary.keywords)}\n")
    if rows := metric_rows(found, ROUGE_MEASURES + REWARD_PARTS):
        lines += [*table_lines(rows), verdict(found)]
    return "\n".join(lines).rstrip()
