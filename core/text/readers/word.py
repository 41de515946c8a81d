"""DOCX, through python-docx: the body and its tables, with tracked changes accepted."""

import io
import zipfile
import zlib

import docx
from docx.opc.exceptions import OpcError
from lxml.etree import XMLSyntaxError

from core.errors import MootcourtError
from core.text.files import File, open_office_file

# A paragraph's own `text` would miss the runs inside smart tags, insertions and content controls.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
_RUNS = ".//w:r[not(ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom)]"


def read_docx(file: File) -> str:
    open_office_file(file).close()
    try:
        body = docx.Document(io.BytesIO(file.content)).element.body
    except (
        OpcError,
        KeyError,
        ValueError,
        XMLSyntaxError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not a Word document.") from error
    paragraphs = ("".join(run.text for run in p.xpath(_RUNS)) for p in body.xpath(_PARAGRAPHS))
    text = "\n\n".join(filter(None, map(str.strip, paragraphs)))
    if not text and body.xpath(".//w:drawing | .//w:pict"):
        raise MootcourtError(
            f"{file.name} holds only pictures: a scan needs text recognition (OCR) first."
        )
    return text
