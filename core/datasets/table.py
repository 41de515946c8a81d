"""Tables of cases as people save them: JSON Lines, CSV or xlsx."""

import csv
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path

from python_calamine import CalamineError, CalamineWorkbook

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.text.files import MAX_FILE_BYTES, read_bytes, read_text

TABLE_SUFFIXES = {".jsonl", ".ndjson", ".csv", ".tsv", ".xlsx"}

_COLUMNS = ("id", "text", "label", "split", "subset")
_ROWS_ABOVE_A_HEADER = 20
_EXCEL_CELL_LIMIT = 32_767
_SPLIT_NAMES = {"training": "train", "validation": "dev", "valid": "dev", "val": "dev"}

csv.field_size_limit(MAX_FILE_BYTES)


def read_cases(path: Path) -> list[Case]:
    """A table's cases, or a document as one case named after its file."""
    suffix = path.suffix.lower()
    if suffix not in TABLE_SUFFIXES:
        return [Case(path.stem, read_text(path))]
    readers = {".xlsx": _spreadsheet_cases, ".csv": _delimited_cases, ".tsv": _delimited_cases}
    cases = list(readers.get(suffix, _json_cases)(path))
    if not cases:
        raise MootcourtError(f"{path.name} has no cases.")
    return cases


def as_row(case: Case) -> dict[str, object]:
    """The case as a line of a JSON Lines table."""
    row = {column: value for column in _COLUMNS if (value := getattr(case, column)) is not None}
    return row | ({"label": int(case.label)} if case.label and case.label.isdecimal() else {})


def _json_cases(path: Path) -> Iterator[Case]:
    # Not splitlines(): U+2028 may stand unescaped inside a JSON string.
    lines = [line for line in io.StringIO(read_text(path), newline=None) if line.strip()]
    for number, line in enumerate(lines, 1):
        try:
            row = json.loads(line)
            yield _case(number, list(row.keys()), list(row.values()))
        except (ValueError, AttributeError):
            yield Case(str(number), "", problem="The line is not one JSON object.")


def _delimited_cases(path: Path) -> Iterator[Case]:
    text = read_text(path)

    def rows(delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    # The delimiter is the one under which a header names the text column.
    delimiters = "\t,;|" if path.suffix.lower() == ".tsv" else ",;\t|"
    delimiter = next((d for d in delimiters if _header_place(rows(d)) is not None), ",")
    try:
        return _grid_cases(path, list(rows(delimiter, strict=True)))
    except csv.Error as error:
        raise MootcourtError(
            f"{path.name} has a quotation mark that is unclosed or not doubled ({error})."
        ) from error


def _spreadsheet_cases(path: Path) -> Iterator[Case]:
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(read_bytes(path)))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }
    except CalamineError as error:
        raise MootcourtError(f"{path.name} is damaged, encrypted or not a workbook.") from error
    tables = {name: rows for name, rows in sheets.items() if _header_place(rows) is not None}
    if len(tables) > 1:
        raise MootcourtError(
            f"{path.name} has cases on several sheets ({', '.join(tables)}): keep only one."
        )
    for case in _grid_cases(path, next(iter(tables.values()), [])):
        cut = len(case.text) == _EXCEL_CELL_LIMIT
        problem = f"The text fills Excel's {_EXCEL_CELL_LIMIT:,} characters, so it was cut off."
        yield replace(case, problem=problem) if cut else case


def _header_place(rows: Iterable[Sequence[object]]) -> int | None:
    first_rows = enumerate(islice(rows, _ROWS_ABOVE_A_HEADER))
    return next((place for place, row in first_rows if "text" in map(_name, row)), None)


def _grid_cases(path: Path, rows: Sequence[Sequence[object]]) -> Iterator[Case]:
    place = _header_place(rows)
    if place is None:
        raise MootcourtError(f"{path.name} has no column headed “text”.")
    header = list(rows[place])
    while not _cell(header[-1]):
        header.pop()
    for column in _COLUMNS:
        if list(map(_name, header)).count(column) > 1:
            raise MootcourtError(f"{path.name} has more than one column headed “{column}”.")
    filled = (row for row in rows[place + 1 :] if any(map(_cell, row)) and row != rows[place])
    return (_case(number, header, row) for number, row in enumerate(filled, 1))


def _case(number: int, header: Sequence[object], row: Sequence[object]) -> Case:
    cells = dict(zip(map(_name, header), row, strict=False))
    text, split, problem = cells.get("text"), _name(cells.get("split")), None
    if any(map(_cell, row[len(header) :])):
        problem = "The row has more cells than the header: quote its text."
    elif text is None or isinstance(text, list | dict):
        problem = "The row has no “text”, or it is not a string."
    return Case(
        id=_cell(cells.get("id")) or str(number),
        text=text if isinstance(text, str) else _cell(text),
        label=_cell(cells.get("label")).removesuffix(".0") or None,
        split=_SPLIT_NAMES.get(split, split) or None,
        subset=_cell(cells.get("subset")) or None,
        problem=problem,
        other_columns={
            _cell(name): _cell(value)
            for name, value in zip(header, row, strict=False)
            if _name(name) not in ("", *_COLUMNS)
        },
    )


def _cell(value: object) -> str:
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    return "" if value is None else str(value).strip()


def _name(value: object) -> str:
    return _cell(value).casefold()
