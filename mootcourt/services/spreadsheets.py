"""Tables that are safe to open in a spreadsheet."""

import csv
from collections.abc import Sequence
from pathlib import Path
from typing import Any

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a user's text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula else cell


def write_csv(file: Path, rows: Sequence[dict[str, Any]]) -> None:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    # Excel needs the byte-order mark to read UTF-8.
    with file.open("w", newline="", encoding="utf-8-sig", errors="replace") as opened:
        table: list[Sequence[object]] = [
            columns,
            *([row.get(name) for name in columns] for row in rows),
        ]
        csv.writer(opened).writerows(map(as_text, line) for line in table)
