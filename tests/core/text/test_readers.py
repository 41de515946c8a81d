import io
import zipfile

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

from core.errors import MootcourtError
from core.text import files
from core.text.files import OFFICE_97, File, load
from core.text.normalise import normalise
from core.text.readers import pdf, read_document
from core.text.readers.furniture import furniture_in
from core.text.sections import facts_section
from tests import documents
from tests.documents import FACTS, JUDGMENT, WRITERS, saved_as


def as_read(text):
    return normalise(text).text


@pytest.mark.parametrize("suffix", WRITERS)
def test_every_format_gives_a_model_the_same_text(suffix):
    assert as_read(read_document(saved_as(suffix)).text) == as_read(FACTS)
    judgment = read_document(saved_as(suffix, JUDGMENT)).text
    assert as_read(judgment[slice(*facts_section(judgment))]) == as_read(FACTS)


@pytest.mark.parametrize("suffix", ["docx", "html", "rtf"])
def test_the_content_decides_what_a_doc_file_is(suffix):
    assert as_read(read_document(File("a.DOC", WRITERS[suffix](FACTS))).text) == as_read(FACTS)


def test_a_text_file_keeps_its_offsets():
    file = saved_as("txt")
    source, text = file.content.decode("cp1252"), read_document(file).text
    assert all(ours in (theirs, " ") for ours, theirs in zip(text, source, strict=True))


def test_a_formula_that_opens_several_pages_stays():
    formula = "The applicant appealed against that decision to the higher court."
    pages = [f"{formula}\n{'Word ' * n}stands here\nand the page {'x' * n} ends" for n in range(9)]
    assert furniture_in("\f".join(pages)) == []


@given(st.text("ab1 \n\r\f.", max_size=80))
def test_furniture_is_ordered_and_inside_lines(text):
    spans = furniture_in(text)
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds)
    assert not any(set(text[slice(*span)]) & {"\n", "\f"} for span in spans)


def test_word_keeps_tables_tags_and_insertions_but_not_deletions():
    document, saved = docx.Document(), io.BytesIO()
    paragraph = document.add_paragraph("Born in ")._p
    for wrapper, tag, words in [
        ("smartTag", "t", "Riga"),
        ("del", "delText", " or"),
        ("ins", "t", "."),
    ]:
        run = f"<w:r><w:{tag}>{words}</w:{tag}></w:r>"
        paragraph.append(parse_xml(f"<w:{wrapper} {nsdecls('w')}>{run}</w:{wrapper}>"))
    document.add_table(1, 1).cell(0, 0).text = "In a cell."
    document.save(saved)
    assert read_document(File("a.docx", saved.getvalue())).text == "Born in Riga.\n\nIn a cell."


def test_html_joins_inline_elements_and_survives_deep_nesting():
    page = (
        "<main><p>Un<i>law</i>ful<span class=star-pagination>*12</span>.<br>Next" + "<font>" * 3000
    )
    assert (
        read_document(File("a.html", f"<div>Menu</div>{page}".encode())).text == "Unlawful.\nNext"
    )


def test_a_few_scanned_pages_are_named():
    text, remark = read_document(File("a.pdf", documents.as_pdf(FACTS * 2, scanned_pages=1)))
    assert "Scanned pages were not read" in remark
    assert "applicant" in text


def test_a_pdf_that_only_forbids_printing_opens():
    assert "applicant" in read_document(File("a.pdf", documents.as_pdf(FACTS, password=""))).text


def other_zip():
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w") as archive:
        archive.writestr("notes.txt", "x")
    return saved.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "cause"),
    [
        ("a.pdf", lambda: documents.as_pdf("", scanned_pages=2), "OCR"),
        ("a.pdf", lambda: documents.as_pdf("A cover.", scanned_pages=9), "scans for 9 of its 10"),
        ("a.pdf", lambda: documents.as_pdf(FACTS, password="secret"), "encrypted"),
        ("a.pdf", lambda: documents.as_pdf(FACTS)[:300], "damaged"),
        ("a.pdf", lambda: b"", "damaged"),
        ("a.pdf", lambda: b"<html>Please sign in", "a web page"),
        ("a.docx", lambda: documents.as_docx(FACTS)[:3000], "damaged"),
        ("a.docx", other_zip, "not a Word document"),
        ("a.docx", lambda: OFFICE_97 + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        ("a.doc", lambda: OFFICE_97 + bytes(600), "legacy"),
        ("a.rtf", lambda: documents.as_rtf(FACTS)[:900], "damaged"),
        ("a.odt", other_zip, "not read"),
    ],
)
def test_refusals_name_the_cause(name, make, cause):
    with pytest.raises(MootcourtError, match=cause):
        read_document(File(name, make()))


def test_limits(monkeypatch):
    monkeypatch.setattr(pdf, "MAX_PAGES", 1)
    with pytest.raises(MootcourtError, match="limit of 1 pages"):
        read_document(saved_as("pdf"))
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 100_000)
    with pytest.raises(MootcourtError, match="when unpacked"):
        read_document(saved_as("docx"))


REAL_DOCUMENTS = {
    "courtlistener_missouri.pdf": ("a mistake has been made.”", []),
    "courtlistener_opinion_html.html": ("will be affirmed.", ["Public.Resource.Org", "case.css"]),
    "courtlistener_opinion_text.txt": ("No. 96-7169", []),
    "hudoc_001-175180.docx": ("FOR THESE REASONS", ["SEQ level0"]),
    "hudoc_001-83979.docx": ("live in Şırnak", ["SEQ level0"]),
    "indiankanoon_nestle.pdf": ("as regards service. 6. The records", ["indiankanoon.org"]),
    "scotus_slip_12-98.pdf": ("I respectfully dissent.", ["Cite as:", "WOS v. E. M. A.", "\x02"]),
    "scotus_slip_13-369.txt": ("on the ground that the claim term", ["Cite as:"]),
    "uk_tna_test1.docx": ("The sole issue that arises", []),
}


@pytest.mark.parametrize("name", REAL_DOCUMENTS)
def test_real_documents(real_data, name):
    text = read_document(load(real_data / "documents" / name)).text
    (present, furniture), flat = REAL_DOCUMENTS[name], " ".join(text.split())
    assert present in flat
    assert [part for part in furniture if part in flat] == []
    assert (facts_section(text) is not None) == name.startswith("hudoc")


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("courtlistener_opinion_doc.doc", "legacy"),
        ("courtlistener_opinion_pdf_image_based.pdf", "OCR"),
    ],
)
def test_real_refusals(real_data, name, cause):
    with pytest.raises(MootcourtError, match=cause):
        read_document(load(real_data / "documents" / name))
