"""PDF, through PDFium."""

import re
import threading
from contextlib import closing
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
from pypdfium2.raw import (
    FPDF_ERR_PASSWORD,
    FPDF_ERR_SECURITY,
    FPDF_PAGEOBJ_IMAGE,
    FPDF_PAGEOBJ_PATH,
)

from core.errors import MootcourtError
from core.text.edits import blank
from core.text.files import File
from core.text.readers.furniture import furniture_in
from core.text.readers.line_numbers import margin_of

MAX_PAGES = 5_000

# A page with no more text than a stamp has is a scan if much of it is pictured or drawn.
_STAMP_CHARACTERS, _PICTURED_SHARE, _FEWEST_DRAWN_WORDS = 200, 0.25, 30
_MOST_SCANNED_SHARE = 0.25
_FULL_LINE_SHARE = 0.75
_OPENS_A_PARAGRAPH = re.compile(r"\[?\d{1,4}[.\]]\s|\(\w{1,4}\)\s|[^a-z]{6,}$")
_pdfium_lock = threading.Lock()  # PDFium is not thread-safe, even across documents.


def read_pdf(file: File) -> tuple[str, str | None]:
    """The text, and a remark if a few pages are scans."""
    try:
        with _pdfium_lock, closing(pdfium.PdfDocument(file.content)) as document:
            if len(document) > MAX_PAGES:
                raise MootcourtError(f"{file.name} is beyond the limit of {MAX_PAGES:,} pages.")
            pages, is_scan = zip(*map(_read_page, document), strict=True)
    except pdfium.PdfiumError as error:
        if error.err_code in (FPDF_ERR_PASSWORD, FPDF_ERR_SECURITY):
            raise MootcourtError(
                f"{file.name} is encrypted: save it without its password."
            ) from error
        raise MootcourtError(f"{file.name} is damaged, or is not a PDF.") from error

    # PDFium has already joined the lines of a hyphenated word, and marks the place.
    text = re.sub("[\x02\ufffe]", "\xad", "".join(f"{page}\n\f" for page in pages))
    text = _reflow(blank(text, furniture_in(text)))
    scans = [str(number) for number, scanned in enumerate(is_scan, 1) if scanned]
    if not text or len(scans) > _MOST_SCANNED_SHARE * len(pages):
        extent = f"has scans for {len(scans)} of its {len(pages)} pages" if scans else "has no text"
        raise MootcourtError(
            f"{file.name} {extent}: a scanned document needs text recognition (OCR) first."
        )
    return text, f"Scanned pages were not read: {', '.join(scans)}." if scans else None


def _read_page(page: pdfium.PdfPage) -> tuple[str, bool]:
    with closing(page), closing(page.get_textpage()) as text_page:
        text: str = text_page.get_text_bounded(left=margin_of(text_page, page.get_width()))
        return text, len(text.strip()) <= _STAMP_CHARACTERS and _is_a_picture(page)


def _is_a_picture(page: pdfium.PdfPage) -> bool:
    """Some programs turn a page's words into outlines, which are as unreadable as a scan."""
    boxes, outlines = (
        [found.get_bounds() for found in page.get_objects([kind])]
        for kind in (FPDF_PAGEOBJ_IMAGE, FPDF_PAGEOBJ_PATH)
    )
    if len(outlines) >= _FEWEST_DRAWN_WORDS:
        boxes.append((*np.min(outlines, 0)[:2], *np.max(outlines, 0)[2:]))
    pictured = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
    return bool(pictured > _PICTURED_SHARE * page.get_width() * page.get_height())


def _reflow(text: str) -> str:
    """Join the lines of each paragraph. Only its last line falls well short of the margin."""
    lines = [" ".join(line.split()) for line in text.splitlines() if line.strip()]
    if not lines:
        return ""
    full = _FULL_LINE_SHARE * np.median([len(line) for line in lines])
    pieces = [lines[0]]
    for line, following in pairwise(lines):
        is_ended = len(line) < full and not following[0].islower()
        opens = line.endswith((".", ":", "”", '"', ")")) and _OPENS_A_PARAGRAPH.match(following)
        pieces += ["\n\n" if is_ended or opens else " ", following]
    return "".join(pieces)
