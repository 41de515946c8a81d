"""The parts of a judgment, by their headings."""

from collections.abc import Sequence

import regex

from core.text.edits import Span

_NUMBERING = r"(?:\(?(?:[IVXivx]{1,5}|[A-Za-z]|\d{1,2})[.)][^\S\n]*)?"
_FACTS = (
    *("THE FACTS", "AS TO THE FACTS", "FACTS AND PROCEDURE", "THE FACTS AND PROCEDURE"),
    *("PROCEDURE AND FACTS", "PROCEDURE AND THE FACTS"),
    *("SUBJECT MATTER OF THE CASE", "THE SUBJECT MATTER OF THE CASE"),
)
_REASONS = ("THE LAW", "AS TO THE LAW", "THE COURT’S ASSESSMENT")
# Where its line break was lost, a heading runs into the first word or number of its section.
_ENDS_A_HEADING = r"(?=\P{L}|\p{Lu}\p{Ll}|(?:[IVX]+|\p{Lu})\.|\Z)"
# The corpus behind the starter model stops before these, though the Court lists them as facts.
_AFTER_THE_FACTS = regex.compile(
    rf"""(?: ^[^\S\n]*+ | (?<=[\p{{Ll}}\d)”"]\.[”")]?) [^\S\n]*+ ) (?:[IVX]+\.\s*)?
    (?: (?:THE\s+)?COMPLAINTS? | PROCEEDINGS\s+BEFORE\s+THE\s+COMMISSION
      | (?:THE\s+)?RELEVANT\s+(?:DOMESTIC|LEGAL|INTERNATIONAL|NATIONAL|LAW) ) {_ENDS_A_HEADING}""",
    regex.MULTILINE | regex.VERBOSE,
)
_OPERATIVE_PART = regex.compile(r"for\s+these\s+reasons,?\s+the\s+(?:court|commission)", regex.I)
_BETWEEN_WORDS = r"[\s\p{Pd}\xad]+"


def headings_in(text: str, headings: Sequence[str]) -> list[Span]:
    """Where any of them is a line of its own or, if lines were lost, stands in capitals."""
    if not headings:
        return []
    wording = "|".join(
        _BETWEEN_WORDS.join(
            regex.sub("['’]", "['’]", regex.escape(word))
            for word in regex.split(_BETWEEN_WORDS, heading.strip().upper())
        )
        for heading in sorted(headings, key=len, reverse=True)
    )
    on_a_line = rf"(?im)^[^\S\n]*+{_NUMBERING}(?:{wording})[.:]?[^\S\n]*+$"
    in_capitals = rf"(?<!\p{{Lu}})(?:{wording}){_ENDS_A_HEADING}"
    found = list(regex.finditer(on_a_line, text)) or regex.finditer(in_capitals, text)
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
    if "FACTS" not in text and "SUBJECT" not in text:
        return None
    (start, end), is_found = between(text, _FACTS, _REASONS)
    if not is_found or not (text[end:].lstrip()[:7].isupper() or _OPERATIVE_PART.search(text, end)):
        return None
    later = _AFTER_THE_FACTS.search(text, start, end)
    facts = text[start : later.start() if later else end]
    if not facts.strip():
        return None
    return Span(start + len(facts) - len(facts.lstrip()), start + len(facts.rstrip()))
