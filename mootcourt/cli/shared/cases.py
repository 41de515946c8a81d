"""Running a command over every case of some files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import typer

from core.datasets.cases import Case, in_split
from core.errors import MootcourtError
from core.judgment.card import Card
from core.progress import Progress
from mootcourt.cli.shared.output import complain, say, say_json, showing_progress
from mootcourt.presentation.data_wording import reading_notes
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.datasets import datasets
from mootcourt.services.models import admission, models
from mootcourt.services.models.models import Model


@dataclass(frozen=True)
class Answer:
    fields: dict[str, Any]
    prose: str


Answers = Callable[[Model, Sequence[Case], Progress], Iterator[Answer | MootcourtError]]
"""An answer for each case in order, or what is wrong with it."""
Requests = Callable[[Card, Case], int | None]
"""The most that a case takes of a chat model, if that is known."""


def read_all(files: Sequence[Path]) -> list[Case]:

    with showing_progress() as progress:
        return datasets.cases_in(files, progress)


def choose_split(cases: Sequence[Case], split: str | None) -> list[Case]:
    chosen = in_split(cases, split)
    if len(chosen) < len(cases):
        complain(f"Taking the {split or 'test'} split: {len(chosen):,} of {len(cases):,} cases.")
    return chosen


def one_by_one(answer: Callable[[Model, Case, Progress], Answer]) -> Answers:
    def answers(
        model: Model, cases: Sequence[Case], progress: Progress
    ) -> Iterator[Answer | MootcourtError]:
        for case in cases:
            try:
                yield answer(model, case, progress)
            except MootcourtError as error:
                yield error

    return answers


def choose_part(cases: Sequence[Case], model_name: str, part: str | None) -> list[Case]:
    """Select the part of each case that the model is given, and say what was left out."""
    chosen = admission.admit(cases, model_name, part)
    for case in chosen:
        if notes := reading_notes(case, is_facts=part in (None, "facts")):
            hint = " --part changes that." if case.selection and not part else ""
            complain(f"{case.id}: {' '.join(notes)}{hint}")
    return chosen


def announce(model_name: str, cases: Sequence[Case], requests: Requests = lambda *_: 1) -> None:
    """Say where the cases will go, if they leave this machine."""
    if (card := models.find_card(model_name)).design.address:
        each = [requests(card, case) for case in cases if not case.problem]
        complain(describe_sending(card, None if None in each else sum(filter(None, each))))


def answer_each(
    cases: Sequence[Case],
    model_name: str,
    part: str | None,
    as_json: bool,
    answers: Answers,
    requests: Requests = lambda *_: 1,
) -> None:
    """By a classifier, from the part of each case that it is given."""
    announce(model_name, cases := choose_part(cases, model_name, part), requests)
    print_answers(
        cases,
        as_json,
        lambda chosen, progress: answers(models.load(model_name, progress), chosen, progress),
    )


def print_answers(
    cases: Sequence[Case],
    as_json: bool,
    answers: Callable[[Sequence[Case], Progress], Iterator[Answer | MootcourtError]],
) -> None:
    """A bad case is reported, and the exit status is then 1."""
    done, failed = 0, False
    with showing_progress() as progress:

        def overall(stage: str, steps: int, total: int) -> None:
            is_many = len(cases) > 1 and not stage.startswith("Downloading")
            progress(*(("Cases", done, len(cases)) if is_many else (stage, steps, total)))

        # A lone bad case is refused at once, before any model loads.
        refusal = _refusal(cases[0]) if len(cases) == 1 else None
        found = [refusal] if refusal else answers(cases, overall)
        for done, answer in enumerate(found, 1):
            case = cases[done - 1]
            if isinstance(answer, MootcourtError):
                complain(f"{case.id}: {answer}")
                failed = True
            if as_json:
                fields = answer.fields if isinstance(answer, Answer) else {"error": str(answer)}
                selection = {"selection": case.selection._asdict()} if case.selection else {}
                caution = {"caution": case.caution} if case.caution else {}
                say_json({"id": case.id, **fields, **selection, **caution})
            elif isinstance(answer, Answer):
                say(f"{case.id}: {answer.prose}" + f"\n  {case.caution}" * bool(case.caution))
            overall("Done", 1, 1)
    if failed:
        raise typer.Exit(1)


def _refusal(case: Case) -> MootcourtError | None:
    try:
        case.document()
    except MootcourtError as error:
        return error
    return None
