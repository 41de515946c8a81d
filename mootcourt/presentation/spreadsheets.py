"""Tables that are safe to open in a spreadsheet."""

import csv
import io
import re
from collections.abc import Sequence
from typing import Any

from core.datasets.cases import Case
from core.datasets.sheet import heading
from core.errors import MootcourtError

_STARTS_A_FORMULA = ("=", "+", "-", "@", "\t", "\r")
_ONLY_A_NUMBER = re.compile(r" *[+-](?:[\d.,]+(?:[eE][+-]?\d+)? ?%?)? *")
_EXCEL_ROWS = 2**20


def as_text(cell: object) -> object:
    """An apostrophe keeps a spreadsheet from running a user's text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip(" ").startswith(_STARTS_A_FORMULA)
    return f"'{cell}" if is_formula and not _ONLY_A_NUMBER.fullmatch(str(cell)) else cell


def csv_bytes(rows: Sequence[dict[str, Any]]) -> bytes:
    csv.writer(written := io.StringIO()).writerows(map(as_text, line) for line in _grid(rows))
    return written.getvalue().encode("utf-8-sig", "replace")  # Excel needs the mark to read UTF-8.


def xlsx_bytes(rows: Sequence[dict[str, Any]]) -> bytes:
    from xlsxwriter import Workbook

    if len(rows) >= _EXCEL_ROWS:
        raise MootcourtError(f"Excel holds only {_EXCEL_ROWS:,} rows: take the CSV.")
    with Workbook(written := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        sheet.add_write_handler(str, lambda own, *cell: own.write_string(*cell))  # Never a formula.
        sheet.freeze_panes(1, 0)
        for number, line in enumerate(_grid(rows)):
            sheet.write_row(number, 0, line)
    return written.getvalue()


def _grid(rows: Sequence[dict[str, Any]]) -> list[Sequence[object]]:
    columns = list(dict.fromkeys(name for row in rows for name in row))
    return [columns, *([row.get(name) for name in columns] for row in rows)]


def with_own_columns(results: dict[str, Any], case: Case, taken: Sequence[str]) -> dict[str, Any]:
    """The columns that the case came with, as they were, and then its results."""
    own, present = case.columns, set(map(heading, case.columns))
    known = {name: getattr(case, name) for name in ("id", "label") if name not in present}
    renamed = {f"input_{n}" if heading(n) in map(heading, taken) else n: v for n, v in own.items()}
    return known | renamed | results
