"""A data set is a folder: a description, a table of cases, and a list of what was left out."""

import json
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel

from core.datasets.cases import Case, DataNotes
from core.datasets.sheet import Row
from core.datasets.table import case_of
from core.errors import MootcourtError
from core.text.files import replacing

FORMAT_VERSION = 1
DESCRIPTION = "dataset.json"
CASES = "cases.jsonl"


class Omission(BaseModel, frozen=True):
    id: str
    reason: str


class Description(BaseModel, frozen=True):
    format_version: int = FORMAT_VERSION
    notes: DataNotes
    labels: tuple[str, ...] | None = None
    """The names of the labels 0, 1, …, where the cases have numbers for labels."""
    counts: dict[str, int]
    """Cases by split."""
    made_with: dict[str, object] = {}
    left_out: tuple[Omission, ...] = ()
    remarks: tuple[Omission, ...] = ()
    """Cases that were kept, though part of the file could not be read."""


def read_description(folder: Path) -> Description:
    try:
        fields = json.loads((folder / DESCRIPTION).read_bytes())
        if fields["format_version"] > FORMAT_VERSION:
            raise MootcourtError(f"The data set {folder.name} needs a newer mootcourt.")
        return Description.model_validate(fields)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise MootcourtError(
            f"The data set {folder.name} has no readable {DESCRIPTION}."
        ) from error


def write_description(folder: Path, description: Description) -> None:
    with replacing(folder / DESCRIPTION) as unfinished:
        unfinished.write_text(description.model_dump_json(indent=2) + "\n", encoding="utf-8")


def stream_cases(folder: Path) -> Iterator[Case]:
    """A line at a time, so the limit on a file's size does not apply."""
    try:
        with (folder / CASES).open("rb") as lines:
            for number, line in enumerate(lines, 1):
                yield case_of(Row(number, json.loads(line)))
    except (OSError, ValueError) as error:
        raise MootcourtError(f"The cases of the data set {folder.name} are damaged.") from error
