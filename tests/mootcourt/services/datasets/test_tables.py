"""A user's table: what is read of it, and what comes back."""

import csv
import io
import json

import openpyxl
import pytest

from core.datasets import sheet
from core.datasets.own import final_names
from core.datasets.settings import LabelSettings
from core.datasets.table import read_cases
from core.errors import MootcourtError
from core.progress import ignore_progress
from core.text.files import File
from mootcourt.presentation.spreadsheets import as_text, csv_bytes
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.classification import predictions
from mootcourt.services.datasets import datasets
from mootcourt.services.models import models


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(saved := io.BytesIO())
    return File("cases.xlsx", saved.getvalue())


def test_a_users_columns_come_back_as_they_were_given():
    header = ["Score", "Split", "Text", "Is Final", "ID", "Prediction"]
    cases = read_cases(
        workbook(a=[header, [-0.42, "Validation", "Bail was refused.", True, 7, "x"]])
    )
    rows = predictions.prediction_rows(models.load("echr-linear"), cases, ignore_progress)
    head, row = csv.reader(io.StringIO(csv_bytes(rows).decode("utf-8-sig")))
    given = dict(zip(head, row, strict=True))
    assert list(given.items())[1:7] == [
        *zip(header, ["-0.42", "Validation", "Bail was refused.", "TRUE", "7"], strict=False),
        ("input_Prediction", "x"),
    ]


@pytest.mark.parametrize("cell", ["-0.42", "+44", "-1,5", "-3e-05", "-5%", "-"])
def test_a_number_is_not_escaped(cell):
    assert as_text(cell) == cell


@pytest.mark.parametrize("cell", ["=1", "-1+1", "+A1", "@x", "-2+cmd|x!A0", " =1", "\t=1"])
def test_a_formula_is(cell):
    assert as_text(cell) == f"'{cell}"


@pytest.mark.parametrize(
    ("merge", "drop", "expected"),
    [
        (["In part=Allowed", "Allowed=Won"], [], ["Won", "Won", "Lost"]),
        (["Allowed=Won", "In part=allowed"], [], ["Won", "Won", "Lost"]),
        (["In part=Allowed"], ["Allowed"], [None, None, "Lost"]),
        (["Allowed=Lost", "Lost=Allowed"], [], ["Lost", "In part", "Allowed"]),
    ],
)
def test_a_joined_label_follows_the_one_that_it_joins(merge, drop, expected):
    names = final_names(["Allowed", "In part", "Lost"], LabelSettings(merge=merge, drop=drop))
    assert list(names.values()) == expected


@pytest.mark.parametrize("label", [["6", "P1"], "['6', 'P1']"])
def test_a_list_of_labels_is_several_labels(label, command, own_home, tmp_path):
    (table := tmp_path / "a.jsonl").write_text(json.dumps({"text": "It was late.", "label": label}))
    assert "2 labels: “6” (1) and “P1” (1)" in command("data", "import", "a", table).out


def test_a_row_that_is_left_out_has_the_number_that_a_spreadsheet_shows(
    command, own_home, tmp_path
):
    rows = [[], ["My cases"], ["text", "label", "split"], ["One.", "a", "train"], []]
    rows += [["Two.", None, "test"], ["Three.", "b", "later"]]
    (tmp_path / "a.xlsx").write_bytes(workbook(a=rows).content)
    with (tmp_path / "b.csv").open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    for table in ("a.xlsx", "b.csv"):
        assert "1 label: “a” (1)" in command("data", "import", table, tmp_path / table).out
        left_out = datasets.describe(COMMAND_LINE, table).left_out
        assert [omission.id for omission in left_out] == ["row 6", "row 7"]


def test_a_code_book_beside_the_cases_is_passed_over():
    cases = [["File", "Outcome", "Year"], *([f"{n}.pdf", "Won", 2020] for n in range(9))]
    for codes in (
        [["Column", "Meaning"], ["Outcome", "Who won"]],
        [["Outcome", "Meaning"], ["Won", "x"]],
    ):
        book = workbook(codes=codes, cases=cases)
        assert sheet.read_rows(book, "Outcome") == sheet.read_rows(book)
        assert len(sheet.read_rows(book)) == 9
    with pytest.raises(MootcourtError, match="several sheets"):
        sheet.read_rows(workbook(a=cases, b=cases[:3]))


def test_a_workbooks_width_is_counted_in_columns(monkeypatch):
    wide = workbook(a=[["text", *(f"c{n}" for n in range(26))], *[["It was late."]] * 9])
    monkeypatch.setattr(sheet, "_MAX_CELLS", 270)
    assert len(read_cases(wide)) == 9
    monkeypatch.setattr(sheet, "_MAX_CELLS", 269)
    with pytest.raises(MootcourtError, match="far outside"):
        read_cases(wide)


def test_blank_lines_use_up_none_of_the_limit(monkeypatch):
    monkeypatch.setattr(sheet, "MAX_ROWS", 3)
    spaced = b"text" + (b"\n" * 50 + b"It was late.") * 3
    assert len(read_cases(File("a.csv", spaced))) == 3
    with pytest.raises(MootcourtError, match="beyond the limit"):
        read_cases(File("a.csv", spaced + b"\nMore."))


def test_a_row_that_is_nested_too_deep_is_one_bad_row():
    deep = b'{"text": "x", "a": ' + b"[" * 100_000 + b"]" * 100_000 + b'}\n{"text": "Fine."}'
    assert [bool(case.problem) for case in read_cases(File("a.jsonl", deep))] == [True, False]
