"""Page numbers, running heads and running feet, in a text whose pages end in form feeds."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, takewhile

from core.text.edits import Span

_LINES_AT_AN_EDGE = 4
# With more pages than this, two lines that differ in their digits may be alike by chance.
_FEW_PAGES = 5
_PAGE = re.compile(r"[^\f]+")
_LINE = re.compile(r"\S(?:[^\n\r]*\S)?")
_PAGE_NUMBER = re.compile(r"[-–—\[ ]*(?:page )?(\d{1,5})(?: ?(?:of|/) ?\d+)?[-–—\] ]*")


def furniture_in(text: str) -> list[Span]:
    """The lines at a page's edge that number it, or that recur at that edge of other pages."""
    if "\f" not in text:
        return []
    pages = [
        [Span(*line.span()) for line in _LINE.finditer(text, *page.span())]
        for page in _PAGE.finditer(text)
    ]
    wording = {span: " ".join(text[slice(*span)].lower().split()) for span in chain(*pages)}
    inside = Counter(
        wording[span] for page in pages for span in page[_LINES_AT_AN_EDGE:-_LINES_AT_AN_EDGE]
    )
    tops = [page[:_LINES_AT_AN_EDGE] for page in pages]
    bottoms = [page[::-1][:_LINES_AT_AN_EDGE] for page in pages]
    return sorted({*_peel(tops, wording, inside), *_peel(bottoms, wording, inside)})


def _peel(
    edges: Sequence[list[Span]], wording: dict[Span, str], inside: Counter[str]
) -> list[Span]:
    """From each edge inwards, up to the first line of the text itself."""
    same = Counter(chain(*({wording[span] for span in edge} for edge in edges)))
    alike = Counter(chain(*({_pattern(wording[span]) for span in edge} for edge in edges)))
    enough_alike = 2 if len(edges) <= _FEW_PAGES else 3

    def is_furniture(line: str, page: int) -> bool:
        if (number := _PAGE_NUMBER.fullmatch(line)) and int(number[1]) == page:
            return True
        recurs = same[line] >= 2 or alike[_pattern(line)] >= enough_alike
        # A formula that the text repeats, such as "Held:", also stands away from the edges.
        return recurs and (bool(number) or inside[line] < same[line]) and not _ends_prose(line)

    return [
        span
        for page, edge in enumerate(edges, 1)
        for span in takewhile(lambda span: is_furniture(wording[span], page), edge)  # noqa: B023
    ]


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", line)


def _ends_prose(line: str) -> bool:
    """A numbered paragraph's opening, or a whole sentence: judgments repeat both as formulas."""
    return bool(re.match(r"\d+\.(?: |$)", line) or re.search(r"(?: [a-z]{2,}){5}\.$", line))
