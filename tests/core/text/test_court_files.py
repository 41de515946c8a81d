"""Files as courts and their users really save them."""

import io
from pathlib import Path

import docx
import pytest
from fpdf import FPDF

from core.datasets.table import read_cases
from core.errors import MootcourtError
from core.text.files import File, load
from core.text.readers import read_document

INPUTS = Path(__file__).parents[2] / "inputs"


def read(name):
    return read_document(load(INPUTS / name)).text


@pytest.mark.parametrize("name", ["strict.docx", "null-picture.docx"])
def test_a_word_file_needs_only_its_text(name):
    assert [paragraph[:2] for paragraph in read(name).split("\n\n")] == ["1.", "2.", "3.", "4."]


def test_hidden_and_deleted_text_is_not_read():
    document = docx.Document()
    paragraph = document.add_paragraph("The appeal is dismissed.")
    paragraph.add_run(" Draft note.").font.hidden = True
    document.styles.add_style("Aside", docx.enum.style.WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph.add_run(" Another.", "Aside")
    document.save(saved := io.BytesIO())
    files = [
        load(INPUTS / "tracked.rtf"),
        File(
            "a.rtf",
            rb"{\rtf1\ansi The \b\v not \'e9\v0 appeal\b0  is \deleted upheld\plain dismissed.}",
        ),
        File("a.docx", saved.getvalue()),
        File("a.html", b"<p>The appeal is <del>allowed</del>dismissed.<i style='display: none'>x"),
    ]
    assert {read_document(file).text for file in files} == {"The appeal is dismissed."}


def test_a_page_is_decoded_as_it_declares_or_else_as_text_is():
    expected = "Mr Søren Müllé’s claim under § 12 was for £400 – “in full”."
    assert read("latin.html") == expected
    for declared, actual, text in [
        ("iso-8859-2", "iso-8859-2", "Mr Dvořák of Łódź"),
        ("iso-8859-1", "cp1252", expected),
        ("iso-8859-1", "utf-8", expected),
    ]:
        page = f'<html><meta charset="{declared}"><p>{text}'.encode(actual)
        assert read_document(File("a.html", page)).text == text


def test_line_numbers_are_furniture():
    text = read("pleading.pdf")
    assert text.startswith("The plaintiff leased a warehouse in Ostmere")
    assert not any(map(str.isdigit, text))


@pytest.mark.parametrize(("step", "is_kept"), [(1, False), (5, False), (2, True)])
def test_numbers_at_the_start_of_lines_go_only_if_they_count_the_lines(step, is_kept):
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("Times", size=11)
    for line in range(1, 26):
        if step != 5 or line % 5 == 0:
            pdf.text(12, 9 * line, str(line * (2 if is_kept else 1)))
        pdf.text(30, 9 * line, f"the tenant paid {'nothing ' * (line % 3)}for the flat and")
    text = read_document(File("a.pdf", bytes(pdf.output()))).text
    assert (any(map(str.isdigit, text)), text.count("the tenant")) == (is_kept, 25)


def test_a_stamp_on_a_scan_is_no_text():
    with pytest.raises(MootcourtError, match="text recognition"):
        read("stamp-only.pdf")


def test_a_list_of_paragraphs_is_one_text():
    cases = read_cases(load(INPUTS / "paragraph-lists.jsonl"))
    assert [(case.text, case.problem) for case in cases] == [(read("strict.docx"), None)] * 2
