"""Tables as people save them: JSON Lines, CSV, xlsx or Parquet, read as rows of named cells."""

import csv
import datetime
import io
import json
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from zipfile import BadZipFile

from python_calamine import CalamineError, CalamineWorkbook

from core.errors import MootcourtError
from core.text.files import MAX_FILE_BYTES, File, check_size, decode, open_office_file

TABLE_SUFFIXES = (".csv", ".xlsx", ".tsv", ".jsonl", ".ndjson", ".parquet")
MAX_ROWS = 1_000_000

_MAX_CELLS = 50_000_000
_ROWS_ABOVE_A_HEADER = 20
_EXCEL_CELL_LIMIT = 32_767
_FILLED_CELL = re.compile(rb'<(?:\w+:)?c [^>]*?\br="([A-Z]+)(\d+)"[^>]*(?<!/)>')

Grid = Sequence[Sequence[object]]

csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class Row:
    number: int
    """Among the filled rows, from 1."""
    cells: dict[str, object]
    problem: str | None = None

    def raw(self, column: str) -> object:
        """Headers match in any letter case."""
        wanted = heading(column)
        return next((cell for name, cell in self.cells.items() if heading(name) == wanted), None)

    def __getitem__(self, column: str) -> str:
        return as_text(self.raw(column))


def as_text(value: object) -> str:
    """A cell as it shows in a spreadsheet."""
    if isinstance(value, bool) or (isinstance(value, float) and value.is_integer()):
        value = int(value)
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        value = value.date()
    return "" if value is None else str(value).strip()


def heading(value: object) -> str:
    """What is left of a heading or a value without the accidents of typing it."""
    return " ".join(unicodedata.normalize("NFKC", as_text(value)).casefold().split()).rstrip(".:")


def columns_of(rows: Iterable[Row]) -> list[str]:
    return list({heading(name): name for row in rows for name in row.cells}.values())


def read_rows(file: File, column: str | None = None) -> list[Row]:
    """The header is the row that names `column` or, without one, the first full row."""
    if file.suffix not in TABLE_SUFFIXES:
        raise MootcourtError(f"{file.name} is not a table: save it as .xlsx, .csv or .jsonl.")
    if file.suffix == ".parquet":
        found = _parquet_rows(file)
    elif file.suffix in (".jsonl", ".ndjson"):
        found = _json_rows(file)
    else:
        read = _workbook_grid if file.suffix == ".xlsx" else _delimited_grid
        found = _grid_rows(file, read(file, column), column)
    rows = list(islice(found, MAX_ROWS + 1))
    _check_rows(file, len(rows))
    return rows


def _check_rows(file: File, count: int) -> None:
    if count > MAX_ROWS:
        raise MootcourtError(f"{file.name} is beyond the limit of {MAX_ROWS:,} rows.")


def _json_rows(file: File) -> Iterator[Row]:
    # Not splitlines(): U+2028 may stand unescaped inside a JSON string.
    lines = [line for line in io.StringIO(decode(file), newline=None) if line.strip()]
    _check_rows(file, len(lines))
    for number, line in enumerate(lines, 1):
        try:
            yield Row(number, dict(json.loads(line).items()))
        except (ValueError, AttributeError):
            yield Row(number, {}, "The line is not one JSON object.")


def _parquet_rows(file: File) -> Iterator[Row]:
    from pyarrow import ArrowException, parquet  # Takes half a second.

    try:
        table = parquet.ParquetFile(io.BytesIO(file.content))
        _check_rows(file, table.metadata.num_rows)
        groups = map(table.metadata.row_group, range(table.num_row_groups))
        check_size(file.name, sum(group.total_byte_size for group in groups), " when unpacked")
        return (Row(*numbered) for numbered in enumerate(table.read().to_pylist(), 1))
    except (ArrowException, OSError) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not a Parquet file.") from error


def _delimited_grid(file: File, column: str | None) -> Grid:
    text = decode(file)

    def rows(delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def header_width(delimiter: str) -> int:
        top = list(islice(rows(delimiter), _ROWS_ABOVE_A_HEADER))
        place = _header_place(top, column)
        return 0 if place is None else 1 if column else len(top[place])

    delimiter = max("\t,;|" if file.suffix == ".tsv" else ",;\t|", key=header_width)
    try:
        return list(islice(rows(delimiter, strict=True), 2 * MAX_ROWS))
    except csv.Error as error:
        raise MootcourtError(
            f"{file.name} has a quotation mark that is unclosed or not doubled ({error})."
        ) from error


def _workbook_grid(file: File, column: str | None) -> Grid:
    try:
        with open_office_file(file) as parts:
            for name in parts.namelist():
                if name.startswith("xl/worksheets/"):
                    _check_extent(file, parts.read(name))
        book = CalamineWorkbook.from_filelike(io.BytesIO(file.content))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python()
            for name in book.sheet_names
        }
    except (CalamineError, BadZipFile) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not a workbook.") from error
    tables = {
        name: grid for name, grid in sheets.items() if _header_place(grid, column) is not None
    }
    if column and len(tables) > 1:
        raise MootcourtError(
            f"{file.name} has cases on several sheets ({', '.join(tables)}): keep only one."
        )
    # A coding sheet often has a short code book beside it.
    return max(tables.values(), key=len, default=[])


def _check_extent(file: File, sheet: bytes) -> None:
    """A sheet is read as a full rectangle, so one far-off cell could exhaust the memory."""
    width = height = 0
    for letters, row in (cell.groups() for cell in _FILLED_CELL.finditer(sheet)):
        width, height = max(width, 26 ** len(letters)), max(height, int(row))
    if min(width, 16_384) * height > _MAX_CELLS:
        raise MootcourtError(f"{file.name} has filled cells far outside its table: delete them.")


def _header_place(grid: Grid, column: str | None) -> int | None:
    top = grid[:_ROWS_ABOVE_A_HEADER]
    if column:
        return next((i for i, row in enumerate(top) if heading(column) in map(heading, row)), None)
    widths = [sum(bool(as_text(cell)) for cell in row) for row in top]
    usual = Counter(width for width in widths if width > 1).most_common(1)
    return next((i for i, width in enumerate(widths) if usual and width >= usual[0][0]), None)


def _grid_rows(file: File, grid: Grid, column: str | None) -> Iterator[Row]:
    place = _header_place(grid, column)
    if place is None:
        lacking = f"column headed “{column}”" if column else "row of column headings"
        raise MootcourtError(f"{file.name} has no {lacking}.")
    header = list(map(as_text, grid[place]))
    while not header[-1]:
        header.pop()
    for name, count in Counter(filter(None, map(heading, header))).items():
        if count > 1:
            raise MootcourtError(f"{file.name} has more than one column headed “{name}”.")
    filled = (row for row in grid[place + 1 :] if any(map(as_text, row)) and row != grid[place])
    for number, row in enumerate(filled, 1):
        problem = None
        if any(map(as_text, row[len(header) :])):
            problem = "The row has more cells than the header: quote its text."
        elif file.suffix == ".xlsx" and _EXCEL_CELL_LIMIT in (len(str(cell)) for cell in row):
            problem = f"The text fills Excel's {_EXCEL_CELL_LIMIT:,} characters, so it was cut off."
        yield Row(
            number, {name: cell for name, cell in zip(header, row, strict=False) if name}, problem
        )
