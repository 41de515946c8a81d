"""Cases from a user's file, and cases as rows of a JSON Lines table."""

from contextlib import suppress

from core.datasets.cases import Case
from core.datasets.label_sets import is_set, members
from core.datasets.sheet import (
    TABLE_SUFFIXES,
    Row,
    as_text,
    as_written,
    columns_of,
    heading,
    read_rows,
)
from core.errors import MootcourtError
from core.text.files import File
from core.text.readers import read_document

_COLUMNS = ("id", "text", "label", "summary", "split", "subset")

_ROWS_COMPARED = 100
_SPLIT_NAMES = {
    **dict.fromkeys(["validation", "valid", "val", "development"], "dev"),
    "training": "train",
    "testing": "test",
}


def read_cases(file: File, text_column: str = "text") -> list[Case]:
    """A table's cases, or a document as one case named after its file."""
    if file.suffix not in TABLE_SUFFIXES:
        text, remark = read_document(file)
        return [Case(file.stem, text, remark=remark)]
    cases = [case_of(row, text_column) for row in read_rows(file, text_column)]
    if not cases:
        raise MootcourtError(f"{file.name} has no cases.")
    return cases


def text_columns(table: File) -> list[str]:
    """The one headed “text” or, without it, every column, with the wordiest first."""
    with suppress(MootcourtError):
        if "text" in map(heading, columns_of(read_rows(table, "text"))):
            return ["text"]
    rows = read_rows(table)[:_ROWS_COMPARED]
    return sorted(columns_of(rows), key=lambda name: -sum(len(row[name]) for row in rows)) or [
        "text"
    ]


def case_of(row: Row, text_column: str = "text") -> Case:
    text, problem = row.raw(text_column), row.problem
    if isinstance(text, list) and all(isinstance(paragraph, str) for paragraph in text):
        text = "\n\n".join(text)
    if text is None or isinstance(text, list | dict):
        problem = problem or f"The row has no “{text_column}”, or it is not a string."
    taken = {*_COLUMNS} - {"text"} | {heading(text_column)}
    columns = {name: as_written(cell) for name, cell in row.cells.items()}
    return Case(
        id=row["id"] or str(row.number),
        text=text if isinstance(text, str) else as_text(text),
        label=label_of(row["label"]) or None,
        split=split_of(row["split"]) or None,
        subset=row["subset"] or None,
        summary=row["summary"] or None,
        problem=problem,
        columns=columns,
        other_columns={
            "input_text" if heading(name) == "text" else name.strip(): cell
            for name, cell in columns.items()
            if heading(name) not in taken
        },
    )


def label_of(cell: str) -> str:
    """Programs write the class 1 as "1.0" once its column has a gap."""
    return cell.removesuffix(".0")


def split_of(cell: str) -> str:
    return _SPLIT_NAMES.get(heading(cell), heading(cell))


def as_row(case: Case) -> dict[str, object]:
    """The case as a line of a JSON Lines table."""
    row = {column: value for column in _COLUMNS if (value := getattr(case, column)) is not None}
    if case.label and case.label.isdecimal() and str(int(case.label)) == case.label:
        row["label"] = int(case.label)
    elif case.label and is_set(case.label):
        row["label"] = members(case.label)
    return row | case.other_columns
