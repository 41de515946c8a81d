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

Grid = dict[int, Sequence[object]]
"""The filled rows, by their numbers in a spreadsheet."""

csv.field_size_limit(MAX_FILE_BYTES)


@dataclass(frozen=True)
class Row:
    number: int
    """Among the filled rows, from 1."""
    cells: dict[str, object]
    problem: str | None = None
    line: int | None = None
    """Its number as a spreadsheet or an editor shows it, if that differs."""

    @property
    def place(self) -> str:
        return f"row {self.line or self.number}"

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
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return "" if value is None else str(value).strip()


def as_written(value: object) -> str:
    """A cell that is only passed on."""
    if isinstance(value, bool):
        return str(value).upper()
    return value if isinstance(value, str) else as_text(value)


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
    every = enumerate(io.StringIO(decode(file), newline=None), 1)
    lines = [(place, line) for place, line in every if line.strip()]
    _check_rows(file, len(lines))
    for number, (place, line) in enumerate(lines, 1):
        try:
            yield Row(number, dict(json.loads(line).items()), line=place)
        except ValueError, AttributeError, RecursionError:
            yield Row(number, {}, "The line is not one JSON object.", place)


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


def _filled(rows: Iterable[Sequence[object]]) -> Iterator[tuple[int, Sequence[object]]]:
    return ((line, row) for line, row in enumerate(rows, 1) if any(map(as_text, row)))


def _grid(file: File, rows: Iterable[Sequence[object]]) -> Grid:
    grid = dict(islice(_filled(rows), MAX_ROWS + _ROWS_ABOVE_A_HEADER + 1))
    _check_rows(file, len(grid) - _ROWS_ABOVE_A_HEADER)
    return grid


def _delimited_grid(file: File, column: str | None) -> Grid:
    text = decode(file)

    def rows(delimiter: str, strict: bool = False) -> Iterator[list[str]]:
        lines = io.StringIO(text, newline="")
        return csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=strict)

    def header_width(delimiter: str) -> int:
        top = dict(islice(_filled(rows(delimiter)), _ROWS_ABOVE_A_HEADER))
        place = _header_place(top, column)
        return 0 if place is None else 1 if column else len(top[place])

    delimiter = max("\t,;|" if file.suffix == ".tsv" else ",;\t|", key=header_width)
    try:
        return _grid(file, rows(delimiter, strict=True))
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
            name: _grid(
                file,
                book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                    skip_empty_area=False
                ),
            )
            for name in book.sheet_names
        }
    except (CalamineError, BadZipFile) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not a workbook.") from error
    return _sheet_of_cases(file, sheets, column)


def _sheet_of_cases(file: File, sheets: dict[str, Grid], column: str | None) -> Grid:
    """The fullest that has the column. A code book beside it may name that column too."""
    headers = {
        name: set(filter(None, map(heading, grid[place])))
        for name, grid in sheets.items()
        if (place := _header_place(grid, column)) is not None
    }
    if not headers:
        return {}
    fullest = max(headers, key=lambda name: len(sheets[name]) * len(headers[name]))
    alike = [
        name
        for name, header in headers.items()
        if "text" in header & headers[fullest] or 2 * len(header & headers[fullest]) > len(header)
    ]
    if len(alike) > 1:
        raise MootcourtError(
            f"{file.name} has cases on several sheets ({', '.join(alike)}): keep only one."
        )
    return sheets[fullest]


def _check_extent(file: File, sheet: bytes) -> None:
    """A sheet is read as a full rectangle, so one far-off cell could exhaust the memory."""
    last, height = b"", 0
    for letters, row in (cell.groups() for cell in _FILLED_CELL.finditer(sheet)):
        last, height = max(last, letters.rjust(3)), max(height, int(row))
    width = sum(26**power * (letter - 64) for power, letter in enumerate(last.strip()[::-1]))
    if width * height > _MAX_CELLS:
        raise MootcourtError(f"{file.name} has filled cells far outside its table: delete them.")


def _header_place(grid: Grid, column: str | None) -> int | None:
    top = dict(islice(grid.items(), _ROWS_ABOVE_A_HEADER))
    if column:
        return next((i for i, row in top.items() if heading(column) in map(heading, row)), None)
    widths = {i: sum(bool(as_text(cell)) for cell in row) for i, row in top.items()}
    usual = Counter(width for width in widths.values() if width > 1).most_common(1)
    return next((i for i, width in widths.items() if usual and width >= usual[0][0]), None)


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
    below = ((line, row) for line, row in grid.items() if line > place and row != grid[place])
    for number, (line, row) in enumerate(below, 1):
        problem = None
        if any(map(as_text, row[len(header) :])):
            problem = "The row has more cells than the header: quote its text."
        elif file.suffix == ".xlsx" and _EXCEL_CELL_LIMIT in (len(str(cell)) for cell in row):
            problem = f"The text fills Excel's {_EXCEL_CELL_LIMIT:,} characters, so it was cut off."
        cells = {name: cell for name, cell in zip(header, row, strict=False) if name}
        yield Row(number, cells, problem, line)
