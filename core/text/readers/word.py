"""DOCX, through python-docx: the body and its tables, with tracked changes accepted."""

import zipfile
import zlib
from typing import Any

from docx.oxml.parser import parse_xml
from lxml.etree import XMLSyntaxError

from core.errors import MootcourtError
from core.text.files import File, open_office_file

# Strict Open XML differs in its namespace, and in nothing that bears on the text.
_STRICT = b"http://purl.oclc.org/ooxml/wordprocessingml/main"
_TRANSITIONAL = b"http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_IS_HIDDEN = "w:rPr/w:vanish[not(@w:val='0' or @w:val='false' or @w:val='off')]"
# A paragraph's own `text` would miss the runs inside smart tags, insertions and content controls.
_PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
_IS_LEFT_OUT = "ancestor::w:txbxContent or ancestor::w:del or ancestor::w:moveFrom"
_RUNS = f".//w:r[not({_IS_LEFT_OUT} or {_IS_HIDDEN})]"


def read_docx(file: File) -> str:
    """Only the parts with the text are opened, so a dead link to a picture does no harm."""
    try:
        with open_office_file(file) as parts:
            links = _parsed(parts, "_rels/.rels")
            (main,) = (link for link in links if link.get("Type", "").endswith("/officeDocument"))
            body = _parsed(parts, main.attrib["Target"].lstrip("/")).body
            hidden = _hidden_styles(parts)
            paragraphs = [_text_of(paragraph, hidden) for paragraph in body.xpath(_PARAGRAPHS)]
    except (
        AttributeError,
        KeyError,
        ValueError,
        XMLSyntaxError,
        zipfile.BadZipFile,
        zlib.error,
    ) as error:
        raise MootcourtError(f"{file.name} is damaged, or is not a Word document.") from error
    text = "\n\n".join(filter(None, map(str.strip, paragraphs)))
    if not text and body.xpath(".//w:drawing | .//w:pict"):
        raise MootcourtError(
            f"{file.name} holds only pictures: a scan needs text recognition (OCR) first."
        )
    return text


def _parsed(parts: zipfile.ZipFile, name: str) -> Any:
    return parse_xml(parts.read(name).replace(_STRICT, _TRANSITIONAL))


def _hidden_styles(parts: zipfile.ZipFile) -> set[str]:
    if (name := "word/styles.xml") not in parts.namelist():
        return set()
    return set(_parsed(parts, name).xpath(f"w:style[{_IS_HIDDEN}]/@w:styleId"))


def _text_of(paragraph: Any, hidden_styles: set[str]) -> str:
    if paragraph.style in hidden_styles:
        return ""
    return "".join(run.text for run in paragraph.xpath(_RUNS) if run.style not in hidden_styles)
