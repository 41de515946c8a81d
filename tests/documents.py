"""One text saved in each format, with the furniture that the format brings."""

import io
import textwrap
from html import escape

import docx
from fpdf import FPDF
from PIL import Image

from core.text.files import File
from mootcourt.services.datasets.samples import sample_cases

HEAD, FOOT = "MARSH v. FREEDONIA JUDGMENT", "Printed from the court's own website"
FACTS = sample_cases()["Detention on remand"].strip()
JUDGMENT = f"""SECOND SECTION

CASE OF MARSH v. FREEDONIA

PROCEDURE

The case originated in an application lodged with the Court.

THE FACTS

{FACTS}

II. RELEVANT DOMESTIC LAW

The Code of Criminal Procedure allows detention on remand.

THE LAW

There has accordingly been a violation of Article 5 of the Convention.

FOR THESE REASONS, THE COURT, UNANIMOUSLY,

Holds that there has been a violation."""


def _pages(text, lines=14):
    wrapped = [line for part in text.split("\n") for line in textwrap.wrap(part, 80) or [""]]
    return [wrapped[first : first + lines] for first in range(0, len(wrapped), lines)]


def as_txt(text):
    pages = (
        f"{HEAD}\n\n" + "\n".join(lines) + f"\n\n- {number} -\n"
        for number, lines in enumerate(_pages(text), 1)
    )
    return "\f".join(pages).replace("\n", "\r\n").encode("cp1252")


def as_pdf(text, password=None, scanned_pages=0):
    pdf = FPDF()
    pdf.core_fonts_encoding = "windows-1252"
    pdf.set_font("Times", size=11)
    for number, lines in enumerate(_pages(text), 1):
        pdf.add_page()
        for line in [f"{number}   {HEAD}", "", *lines, "", FOOT]:
            pdf.cell(text=line or " ", h=6, new_x="LMARGIN", new_y="NEXT")
    for _ in range(scanned_pages):
        pdf.add_page()
        pdf.image(Image.new("L", (20, 28), 200), 0, 0, pdf.w, pdf.h)
        pdf.cell(text="Filed with the registry")
    if password is not None:
        pdf.set_encryption("owner", password)
    return bytes(pdf.output())


def as_docx(text):
    document, saved = docx.Document(), io.BytesIO()
    document.sections[0].header.paragraphs[0].text = HEAD
    document.sections[0].footer.paragraphs[0].text = FOOT
    for paragraph in text.split("\n\n"):
        document.add_paragraph(paragraph)
    document.save(saved)
    return saved.getvalue()


def as_html(text):
    body = "".join(f"<p>{textwrap.fill(escape(part))}</p>" for part in text.split("\n\n"))
    return (
        f"<!DOCTYPE html><meta charset=windows-1252><title>{HEAD}</title><style>p{{}}</style>"
        f"<nav>Search</nav><header>{HEAD}</header>{body}<!-- note --><footer>{FOOT}</footer>"
    ).encode("cp1252")


def as_rtf(text):
    body = "".join(c if ord(c) < 128 else f"\\u{ord(c)}?" for c in text).replace("\n\n", "\\par\n")
    opening = r"{\rtf1\ansi\ansicpg1252{\fonttbl{\f0 Times;}}"
    return f"{opening}{{\\header {HEAD}}}{{\\footer {FOOT}}}\\pard {body}}}".encode()


WRITERS = {"txt": as_txt, "pdf": as_pdf, "docx": as_docx, "html": as_html, "rtf": as_rtf}


def saved_as(suffix, text=FACTS):
    return File(f"case.{suffix}", WRITERS[suffix](text))
