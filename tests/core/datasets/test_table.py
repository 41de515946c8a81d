import csv
import json

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.datasets.cases import Case
from core.datasets.table import as_row, read_cases
from core.errors import MootcourtError
from core.text.files import File, load

EXPECTED = [Case("a", 'He said "no"; she, café.\nEnd’', "1"), Case("b", "Dismissed.", "0")]
CLEAN = 'id,text,label\na,"He said ""no""; she, café.\nEnd’",1\nb,Dismissed.,0\n'


def read(name, content):
    return read_cases(File(name, content if isinstance(content, bytes) else content.encode()))


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("id,text,label", " ID , Text,LABEL "),
        "Cases of 2020,,\n\n" + CLEAN + ",,\n\n",
        CLEAN.replace(",1\n", ",1.0\n"),
        'id;text;label\r\na;"He said ""no""; she, café.\nEnd’";1\r\nb;Dismissed.;0',
    ],
)
def test_a_csv_as_people_save_it(content):
    assert read("cases.CSV", content) == EXPECTED


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Notes only"])
    sheet = book.create_sheet("cases")
    for row in [
        ["Title"],
        [],
        ["Id", "Text", "Label"],
        *([c.id, c.text, int(c.label)] for c in EXPECTED),
    ]:
        sheet.append(row)
    sheet.append(["c", "x" * 32_767, 1])
    book.save(tmp_path / "cases.xlsx")
    *whole, cut = read_cases(load(tmp_path / "cases.xlsx"))
    assert whole == EXPECTED
    assert "cut off" in cut.problem


def test_a_far_off_cell_is_refused_before_it_exhausts_the_memory(tmp_path):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1000000"] = "text", "stray"
    book.save(tmp_path / "cases.xlsx")
    with pytest.raises(MootcourtError, match="far outside"):
        read_cases(load(tmp_path / "cases.xlsx"))


def test_a_very_long_cell():
    assert read("long.csv", "text\n" + "word " * 100_000)[0].text == "word " * 100_000


def test_bad_rows_keep_their_place():
    lines = '{"text": "One."}\nnot json\n[1]\n{"id": 9}\n\n{"Text": "Five.", "label": true}\n'
    cases = read("cases.jsonl", lines)
    assert [(c.id, bool(c.problem)) for c in cases] == [
        ("1", False), ("2", True), ("3", True), ("9", True), ("5", False),
    ]  # fmt: skip
    assert cases[-1].label == "1"


def test_an_unquoted_comma_does_not_cut_the_text():
    assert "more cells" in read("cases.csv", "id,text\na,He left, then came\n")[0].problem


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.csv", "id,body\n1,x\n", "no column headed “text”"),
        ("a.csv", "text,Text\nx,y\n", "more than one column"),
        ("a.csv", 'text\n"never closed\nnext\n', "quotation mark"),
        ("a.csv", "text\n", "no cases"),
        ("a.xlsx", "not a workbook", "damaged"),
        ("a.txt", b"\x00\x01\x81\x8d\x00", "not text"),
    ],
)
def test_refusals_name_the_cause(name, content, cause):
    with pytest.raises(MootcourtError, match=cause):
        read(name, content)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("text", ["Née à “Metz”.\r\nFined £5.\r\n", "§§", "é", "a" * 3000 + " é."])
def test_a_document_keeps_its_characters(encoding, text):
    assert read("case.txt", text.encode(encoding)) == [Case("case", text)]


texts = st.text(st.characters(exclude_categories=["Cs"], exclude_characters="\0"), min_size=1)


@settings(max_examples=50)
@given(st.lists(texts.map("x{}".format), min_size=1, max_size=4), st.sampled_from(",;\t"))
def test_any_text_survives_both_forms(tmp_path_factory, bodies, delimiter):
    cases = [Case(f"c{n}", body, "1", "test") for n, body in enumerate(bodies)]
    folder = tmp_path_factory.mktemp("table")
    lines = "\n".join(json.dumps(as_row(case), ensure_ascii=False) for case in cases)
    assert read("cases.jsonl", lines) == cases
    with (folder / "cases.csv").open("w", newline="", encoding="utf-8") as file:
        writer = csv.DictWriter(file, as_row(cases[0]), delimiter=delimiter)
        writer.writeheader()
        writer.writerows(map(as_row, cases))
    assert read_cases(load(folder / "cases.csv")) == cases
