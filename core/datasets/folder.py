"""A data set is a folder: a description, a table of cases, and a list of what was left out."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from core.datasets.cases import Case, DataNotes
from core.datasets.sheet import Row
from core.datasets.table import case_of
from core.errors import MootcourtError
from core.versioned import Versioned

DESCRIPTION = "dataset.json"
CASES = "cases.jsonl"


class Omission(BaseModel, frozen=True):
    id: str
    reason: str


class Description(Versioned, frozen=True):
    notes: DataNotes
    labels: tuple[str, ...] | None = None
    """The names of the labels 0, 1, …, where the cases have numbers for labels."""
    counts: dict[str, int]
    """Cases by split."""
    label_counts: dict[str, int] = Field({})
    task: Literal["labels", "summaries"] = "labels"
    made_with: dict[str, object] = Field({})
    left_out: tuple[Omission, ...] = ()
    remarks: tuple[Omission, ...] = ()
    """Cases that were kept, though part of the file could not be read."""


def read_description(folder: Path) -> Description:
    return Description.read(folder / DESCRIPTION, "data set")


def stream_cases(folder: Path) -> Iterator[Case]:
    """A line at a time, so the limit on a file's size does not apply."""
    number, damaged = 0, f"The cases of the data set {folder.name} are damaged"
    try:
        with (folder / CASES).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                yield case_of(Row(number, json.loads(line)))
    except (OSError, ValueError, RecursionError) as error:
        raise MootcourtError(f"{damaged}.") from error
    if number < (stored := sum(read_description(folder).counts.values())):
        raise MootcourtError(f"{damaged}: only {number:,} of {stored:,} are left.")
