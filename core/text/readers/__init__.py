"""A court's document as text, whatever its format. Each reader leaves out the page furniture."""

import re
from typing import NamedTuple

from core.errors import MootcourtError
from core.text.edits import blank
from core.text.files import OFFICE_97, File, decode
from core.text.readers.furniture import furniture_in

DOCUMENT_SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".xhtml", ".rtf", ".txt", ".doc")

# These would pass for text, and give a prediction on their markup.
_UNREAD_SUFFIXES = {".odt", ".xml", ".json", ".mht", ".mhtml", ".pages", ".wpd", ".xls", ".zip"}
_HTML = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype\s+html|html)\b", re.I)


class Extract(NamedTuple):
    text: str
    remark: str | None = None
    """What a user should know of how it was read."""


def read_document(file: File) -> Extract:
    """The content decides before the name does: courts publish RTF and HTML as ".doc"."""
    content, suffix = file.content, file.suffix
    if suffix in _UNREAD_SUFFIXES:
        raise MootcourtError(
            f"{file.name} is in a format that is not read: save it as PDF, DOCX, HTML, RTF or TXT."
        )
    # Readers are imported when needed: together they would add a second to every command.
    if content.startswith(rb"{\rtf"):
        from core.text.readers.rtf import read_rtf

        return Extract(read_rtf(file))
    if _HTML.match(content) or suffix in (".html", ".htm", ".xhtml"):
        from core.text.readers.web import read_html

        if suffix == ".pdf":
            raise MootcourtError(f"{file.name} is a web page, not a PDF: download it again.")
        return Extract(read_html(file))
    if content.startswith(b"%PDF-") or suffix == ".pdf":
        from core.text.readers.pdf import read_pdf

        return Extract(*read_pdf(file))
    if content.startswith((b"PK\3\4", OFFICE_97)) or suffix in (".docx", ".doc"):
        from core.text.readers.word import read_docx

        return Extract(read_docx(file))
    if suffix == ".rtf":
        raise MootcourtError(f"{file.name} is damaged, or is not an RTF file.")
    # Spaces stand in for the furniture, so that offsets still match the file.
    text = decode(file)
    return Extract(blank(text, furniture_in(text)))
