"""Checking what a Python caller gives, and showing the work's progress."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from types import UnionType
from typing import Any

from pydantic import BaseModel
from tqdm import tqdm

from core.datasets.cases import Case, DataNotes
from core.datasets.sheet import Row
from core.datasets.table import case_of
from core.errors import MootcourtError, build, explaining
from core.judgment.card import Card
from core.progress import LOADING, Progress, counted
from mootcourt.presentation.data_wording import reading_notes
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.datasets import datasets
from mootcourt.services.models import admission
from mootcourt.services.models.models import Model


def sorted_into(given: dict[str, Any], /, **classes: type[BaseModel]) -> dict[str, Any]:
    rest = dict(given)
    parts = {
        part: build(kind, {key: rest.pop(key) for key in kind.model_fields if key in rest}, str)
        for part, kind in classes.items()
    }
    return rest | parts


def check_type(value: object, kinds: type | UnionType, rule: str) -> None:
    if not isinstance(value, kinds):
        raise MootcourtError(f"{rule}, not a {type(value).__name__}.")


@contextmanager
def showing_progress() -> Iterator[Progress]:
    """Once the work has taken a second, or is sure to."""
    with explaining(), tqdm(delay=1, leave=False, miniters=0, bar_format="{desc} {bar:20}") as bar:

        def show(stage: str, done: int, total: int) -> None:
            bar.desc, bar.n, bar.total = counted(stage, done, total), done, total
            if stage == LOADING:
                bar.delay = 0
                bar.refresh()
            bar.update(0)

        yield show


def admitted(texts: Sequence[Any], model: Model, part: str | None) -> list[Case]:
    for text in texts:
        check_type(text, str, "A text is one string")
    check_type(part, str | None, "The part is a string")
    cases = admission.admit([Case("", text) for text in texts], model, part)
    for case in cases:
        for note in reading_notes(case, is_facts=part in (None, "facts")):
            print(note, file=sys.stderr)
    return cases


def data_in(data: Any) -> datasets.Data:
    """A data set's name, a table's path, a data frame, or a list of texts."""
    if isinstance(data, list | tuple):
        cases = [case_of(Row(number, {"text": text})) for number, text in enumerate(data, 1)]
        return datasets.Data(cases, DataNotes(name="some texts"))
    if not hasattr(data, "columns"):
        check_type(data, str | PathLike, "The data is a name, a path or a data frame")
        return datasets.read(Path(data))
    records = data.astype(object).where(data.notna(), None).to_dict("records")
    rows = (
        {str(name): getattr(cell, "tolist", lambda c=cell: c)() for name, cell in r.items()}
        for r in records
    )
    return datasets.Data(
        [case_of(Row(*row)) for row in enumerate(rows, 1)], DataNotes(name="a data frame")
    )


def announce(card: Card, requests: int | None) -> None:
    if notice := describe_sending(card, requests):
        print(notice, file=sys.stderr)
