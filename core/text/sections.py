"""The parts of a judgment, by their headings."""

import re
from collections.abc import Sequence

from core.text.edits import Span

_NUMBERING = r"(?:\(?(?:[IVXivx]{1,5}|[A-Za-z]|\d{1,2})[.)][^\S\n]*)?"
_FACTS = ("THE FACTS", "AS TO THE FACTS", "FACTS AND PROCEDURE", "SUBJECT MATTER OF THE CASE")
_REASONS = ("THE LAW", "AS TO THE LAW", "THE COURT’S ASSESSMENT")
# The corpus behind the starter model stops before these, though the Court lists them as facts.
_AFTER_THE_FACTS = re.compile(
    r"^[^\S\n]*(?:[IVX]+\.\s*)?(?:COMPLAINTS?[^\S\n]*$|PROCEEDINGS BEFORE THE COMMISSION"
    r"|RELEVANT\s+(?:DOMESTIC|LEGAL|INTERNATIONAL|NATIONAL)\b)",
    re.MULTILINE,
)
_OPERATIVE_PART = re.compile(r"for\s+these\s+reasons,?\s+the\s+(?:court|commission)", re.IGNORECASE)


def headings_in(text: str, headings: Sequence[str]) -> list[Span]:
    """Where any of them is a line of its own or, if lines were lost, stands in capitals."""
    if not headings:
        return []
    wording = "|".join(
        r"\s+".join(re.sub("['’]", "['’]", re.escape(word)) for word in heading.upper().split())
        for heading in sorted(headings, key=len, reverse=True)
    )
    on_a_line = rf"(?im)^[^\S\n]*+{_NUMBERING}(?:{wording})[.:]?[^\S\n]*+$"
    found = list(re.finditer(on_a_line, text)) or re.finditer(rf"\b(?:{wording})\b", text)
    return [Span(*match.span()) for match in found]


def between(text: str, after: Sequence[str], before: Sequence[str]) -> tuple[Span, bool]:
    """The longest stretch from a heading in `after` to the next in `before`, and whether both
    were found. So a table of contents is passed over. A missing heading leaves that end open."""
    starts, ends = headings_in(text, after), headings_in(text, before)
    stretches = [
        Span(start, next((end.start for end in ends if end.start >= start), len(text)))
        for start in [heading.end for heading in starts] or [0]
    ]
    closed = [stretch for stretch in stretches if stretch.end < len(text)]
    longest = max(closed or stretches, key=lambda stretch: stretch.end - stretch.start)
    return longest, bool(starts or not after) and bool(closed or not before)


def facts_section(text: str) -> Span | None:
    """The facts of a full judgment or decision of the Strasbourg Court; None for any other text."""
    if "FACTS" not in text and "SUBJECT MATTER" not in text:
        return None
    (start, end), is_found = between(text, _FACTS, _REASONS)
    if not is_found or not (text[end:].lstrip()[:7].isupper() or _OPERATIVE_PART.search(text, end)):
        return None
    later = _AFTER_THE_FACTS.search(text, start, end)
    facts = text[start : later.start() if later else end]
    if not facts.strip():
        return None
    return Span(start + len(facts) - len(facts.lstrip()), start + len(facts.rstrip()))
