"""HTML, through Beautiful Soup: the main content, without the site around it."""

import re

from bs4 import BeautifulSoup
from bs4.dammit import EncodingDetector
from bs4.element import CData, NavigableString, Tag

from core.text.files import File, decode

_UNSEEN = (
    "head, title, script, style, noscript, template, nav, button, select, svg, [hidden], del, "
    "[style*='display:none' i], [style*='display: none' i], "
    "[role=navigation], [role=banner], [role=contentinfo], [role=search], "
    "#footer, #header, #sidebar, .star-pagination, .page-label, .pagenum, .num > span.num"
)
_LATIN_1 = ("iso-8859-1", "latin1", "latin-1")
_SITE = "header, footer, aside"
_BLOCKS = frozenset(
    "p div li tr dt dd h1 h2 h3 h4 h5 h6 blockquote pre section article center hr caption".split()
)
_SEPARATORS = {"br": "\n", "td": " ", "th": " "} | dict.fromkeys(_BLOCKS, "\n\n")


def read_html(file: File) -> str:
    declared = EncodingDetector.find_declared_encoding(file.content, is_html=True)
    # Browsers read a page that declares Latin-1 as Windows-1252, and so its authors wrote that.
    page = BeautifulSoup(decode(file, None if declared in _LATIN_1 else declared), "lxml")
    # Several articles are the parts of one text, or teasers beside it: then take the whole page.
    mains = page.select("main, [role=main]") or page.select("article")
    root, unwanted = (mains[0], _UNSEEN) if len(mains) == 1 else (page, f"{_UNSEEN}, {_SITE}")
    for element in root.select(unwanted):
        element.extract()

    pieces: list[str] = []
    waiting: list[tuple[object, bool]] = [(root, False)]
    while waiting:  # Not recursive: old pages nest thousands of unclosed tags.
        node, keeps_lines = waiting.pop()
        if isinstance(node, Tag):
            separator = _SEPARATORS.get(node.name, "")
            pieces.append(separator)
            waiting.append(("" if node.name == "br" else separator, True))
            waiting += [(child, keeps_lines or node.name == "pre") for child in node.contents[::-1]]
        elif type(node) in (str, NavigableString, CData):
            pieces.append(str(node) if keeps_lines else re.sub(r"[ \t\r\n]+", " ", str(node)))
    lines = (line.strip() for line in "".join(pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()
