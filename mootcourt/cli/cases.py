"""Running a command over every case of some files."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer

from core.errors import MootcourtError
from core.progress import Progress
from mootcourt.cli.output import complain, say, say_json, showing_progress

if TYPE_CHECKING:
    from core.datasets.cases import Case
    from mootcourt.services.models import Model


@dataclass(frozen=True)
class Answer:
    fields: dict[str, Any]
    prose: str


def answer_each(
    files: Sequence[Path],
    model_name: str,
    as_json: bool,
    answer: Callable[["Model", "Case", Progress], Answer],
) -> None:
    """Print an answer a case, in order. A bad case is reported, and the exit status is then 1."""
    from mootcourt.services import models

    models.find_folder(model_name)
    cases, model, failed = list(_cases_in(files)), None, False
    with showing_progress() as progress:
        for number, case in enumerate(cases):

            def overall(stage: str, done: int, total: int, number: int = number) -> None:
                progress(*(("Cases", number, len(cases)) if cases[1:] else (stage, done, total)))

            try:
                case.document()  # Bad input is refused before any model loads.
            except MootcourtError as error:
                failed = _report(case, error, as_json)
                continue
            model = model or models.load(model_name, progress)
            try:
                overall("Starting", 0, 1)
                found = answer(model, case, overall)
            except MootcourtError as error:
                failed = _report(case, error, as_json)
                continue
            if as_json:
                say_json({"id": case.id, **found.fields})
            else:
                say(f"{case.id}: {found.prose}")
    if failed:
        raise typer.Exit(1)


def _cases_in(files: Sequence[Path]) -> Iterator["Case"]:
    from core.datasets.cases import Case
    from core.datasets.table import read_cases

    for file in files:
        try:
            yield from read_cases(file)
        except MootcourtError as error:
            if len(files) == 1:
                raise
            yield Case(file.stem, "", problem=str(error))


def _report(case: "Case", error: MootcourtError, as_json: bool) -> bool:
    complain(f"{case.id}: {error}")
    if as_json:
        say_json({"id": case.id, "error": str(error)})
    return True
