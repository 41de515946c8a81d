"""Tables that are safe to open in a spreadsheet."""

import csv
import io
from collections.abc import Sequence
from typing import Any

from core.datasets.cases import Case

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a user's text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell


def csv_bytes(rows: Sequence[dict[str, Any]]) -> bytes:
    columns, written = list(dict.fromkeys(name for row in rows for name in row)), io.StringIO()
    table: list[Sequence[object]] = [
        columns,
        *([row.get(name) for name in columns] for row in rows),
    ]
    csv.writer(written).writerows(map(as_text, line) for line in table)
    return written.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8.


def with_own_columns(row: dict[str, Any], case: Case, taken: Sequence[str]) -> dict[str, Any]:
    """A result's row, and then the columns that the case came with."""
    own = {"summary": case.summary, "split": case.split, "subset": case.subset} | case.other_columns
    return row | {
        f"input_{name}" if name.lower() in taken else name: value
        for name, value in own.items()
        if value is not None
    }
