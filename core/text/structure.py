"""Whose words a judgment's parts are, its operative part, and its own paragraph numbers."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, Self

import regex

from core.text.edits import Span
from core.text.outcome import (
    ANY_ORDER,
    OWN_VOICE,
    dispositions,
    is_a_judgment,
    strasbourg_formula,
    without_quotations,
)

_NAME = r"\p{Lu}[\p{L}’'.-]*+(?:[^\S\n]\p{Lu}[\p{L}’'.-]*+){0,3}"
_CAPITALS = r"\p{Lu}[\p{Lu}c’'. -]{2,40}+"
_JUSTICE = rf"(?i:(?:mr\.\s+|the\s+)?(?:chief\s+)?justice)(?:[^\S\n]{_NAME})?"
_HEADINGS = regex.compile(
    rf"""^[^\S\n]*+(?:
      (?P<author>{_JUSTICE} | {_CAPITALS},\s+(?:(?:Senior|Chief|Circuit|District)\s+)*Judge)
        (?:,\s+with\s+whom\s[^()]{{0,250}}?)? ,\s+
        (?P<stance>(?:concurring|dissenting)[^().:]{{0,120}}) [.:]
    | (?P<author>{_CAPITALS},\s*(?:C\.\s?)?J\.) ,?\s*
        (?: \( (?P<stance>(?i:concurring|dissenting)) \)
          | (?P<stance>concurring|dissenting) (?![^\n(]*\)) )
    | (?P<stance>(?:(?:JOINT|PARTLY|AND|CONCURRING|DISSENTING|SEPARATE),?\s+)+OPINION)\s+OF\s+
        (?P<author>(?:JUDGES?|M[RS]S?)\b[^\p{{Ll}}\n]*+(?:\n[^\p{{Ll}}\n]++$)*)
    )""",
    regex.VERBOSE | regex.MULTILINE,
)
# In Britain and India each judge may give a judgment, under nothing but their name.
_SPEECH = regex.compile(
    rf"""^[^\S\n]*+ (?P<author>
        (?i:(?:lord|lady|mrs?\.?)\s+(?:chief\s+)?justice|lord|lady|sir)[^\S\n]{_NAME}
        (?=\s*(?:\([^()]{{0,200}}\)\s*)?:)
      | {_CAPITALS},?\s*(?:C\.\s?)?J\. (?=\s*[:—–-]|\s+\p{{Lu}}\p{{Ll}}*\s+\p{{Ll}})
    ) (?:\s*\((?P<stance>(?i:dissenting)))?""",
    regex.VERBOSE | regex.MULTILINE,
)
_OPENS_THE_OPINION = regex.compile(
    rf"""{_JUSTICE}\s+(?:delivered|announced)\s+the\s+(?:opinion|judgment)\s+of\s+the\s+Court[^.]*\.
    | ^[^\S\n]*+PER\s+CURIAM\b[.:]? | ^Delivers\s+the\s+following\s+judgment[^\n]*
    | (?:The\s+)?Judge?ments?\s+of\s+the\s+Court\s+(?:was|were)\s+delivered\s+by""",
    regex.VERBOSE | regex.MULTILINE,
)
_CLOSES_THE_OPINION = regex.compile(
    r"^(?:SUPREME\s+COURT\s+OF\s+THE\s+UNITED\s+STATES|Done\s+in\s+(?:English|French))",
    regex.MULTILINE,
)
_NUMBERED = regex.compile(r"^[^\S\n]*+(?:(\d{1,3})\.|\[(\d{1,3})\])\s+(?=\P{Ll})", regex.MULTILINE)
_DECIDES = regex.compile(
    r"(?:(?<=\s)\d\d?\.\s+)?\b(?=\p{Lu})(?i:holds?|declares?|dismisses|rejects|decides?)\b"
)
_AFTER_AN_ITEM = regex.compile(
    r"\(\w\)\s+that\s+(?:from\s+the\s+expiry|simple\s+interest)|Done\s+in"
)
_OF_THE_CASE = regex.compile(
    r"\b(?:appe(?:al|llant)|petition|judgment|order|case|matter|decree|convict|question|suit|writ)",
    regex.IGNORECASE,
)
_FORMALITY = regex.compile(r"\W*(?:it\s+is\s+)?so\s+ordered\W*", regex.IGNORECASE)
_SENTENCES_OF_AN_ORDER, _MOST_ITEMS, _SHORTEST_JUDGMENT = 4, 12, 0.25
_LONGEST_ITEM = 3000
_HIGHEST_FIRST, _LONGEST_STEP, _FEWEST_NUMBERS = 9, 3, 3


class Separate(NamedTuple):
    span: Span
    author: str
    """With their stance, where the heading gives it."""


@dataclass(frozen=True)
class Structure:
    """Of a text that is no judgment, the opinion is the whole."""

    text: str
    opinion: Span
    """The court's own, without any headnote."""
    separate: list[Separate]

    @classmethod
    def of(cls, text: str) -> Self:
        # A table of contents may list the separate opinions, which come after the ruling.
        ruling = strasbourg_formula(text)
        headings = list(_HEADINGS.finditer(text, ruling.end if ruling else 0))
        first = headings[0].start() if headings else len(text)
        # A heading at the very top makes that opinion the document.
        if first < len(text) and len(text[:first].split()) < 40:
            return cls(text, Span(0, len(text)), [])
        speeches = list(_SPEECH.finditer(text, endpos=first))
        starts = [found.start() for found in speeches + headings]
        parts = [
            Separate(Span(found.start(), end), _author(found))
            for found, end in zip(speeches + headings, [*starts[1:], len(text)], strict=False)
        ]
        opening = _OPENS_THE_OPINION.search(text, endpos=first)
        agreeing = [p for p, found in zip(parts, speeches, strict=False) if not found["stance"]]
        lead = max(agreeing, key=lambda part: part.span.end - part.span.start, default=None)
        if lead and not opening and lead.span.end - lead.span.start > _SHORTEST_JUDGMENT * first:
            return cls(text, lead.span, [part for part in parts if part is not lead])
        start = opening.end() if opening and opening.end() < first / 2 else 0
        closing = _CLOSES_THE_OPINION.search(text, (start + first) // 2, first)
        return cls(text, Span(start, closing.start() if closing else first), parts[len(speeches) :])

    def author_at(self, place: int) -> str | None:
        """Of the separate opinion there, if it is in one."""
        return next((name for (start, end), name in self.separate if start <= place < end), None)

    def paragraphs_at(self, places: Sequence[int]) -> list[int | None]:
        """The judgment's own numbers. Each must follow the last, so a quoted list is passed by."""
        number_from = {0: 0}
        for start, end in sorted([self.opinion, *(part.span for part in self.separate)]):
            own, last = dict[int, int](), 0
            for match in _NUMBERED.finditer(self.text, start, end):
                number = int(match[1] or match[2])
                if last < number <= (last + _LONGEST_STEP if last else _HIGHEST_FIRST):
                    own[match.start()] = last = number
            number_from |= {start: 0} | (own if len(own) >= _FEWEST_NUMBERS else {}) | {end: 0}
        starts = list(number_from)
        return [number_from[starts[bisect_right(starts, place) - 1]] or None for place in places]

    def outcome(self, sentences: Sequence[Span]) -> list[Span]:
        """The sentences in which the court disposes of the case. A bill or a contract has none."""
        (start, end), unquoted = self.opinion, without_quotations(self.text)
        if formula := strasbourg_formula(unquoted[:end]):
            items = [item.start() for item in _DECIDES.finditer(self.text, formula.start, end)]
            return [self._item(*pair) for pair in pairwise([*items, end])][:_MOST_ITEMS]
        starts, own = [sentence.start for sentence in sentences], " " * start + unquoted[start:end]

        def sentences_with(found: list[Span]) -> list[int]:
            return sorted({max(0, bisect_right(starts, span.end - 1) - 1) for span in found})

        sure = sentences_with(dispositions(own))
        if not (is_a_judgment(self.text, unquoted) or (sure and OWN_VOICE.search(own))):
            return []
        formal = [n for n in sure if _FORMALITY.fullmatch(self.text, *sentences[n])]
        orders = [
            n
            for n in sentences_with(dispositions(own, ANY_ORDER))
            if n not in formal and (n in sure or _OF_THE_CASE.search(self.text, *sentences[n]))
        ]
        # What follows a sure order near the end is a footnote.
        late = [n for n in sure if sentences[n].start > (start + end) / 2]
        last = (formal or late or orders or [0])[-1]
        near = [n for n in orders if last - _SENTENCES_OF_AN_ORDER <= n <= last + (not formal)]
        early = [n for n in sure if n not in formal and n not in late]
        chosen = near or [n for n in sure if n not in formal][-1:]
        return [sentences[n] for n in sorted({*chosen, *early[:1] * (not late)})]

    def _item(self, start: int, end: int) -> Span:
        """One point of a Strasbourg ruling, without its standing clause on interest."""
        after = _AFTER_AN_ITEM.search(self.text, start, min(end, start + _LONGEST_ITEM))
        end = after.start() if after else min(end, start + _LONGEST_ITEM)
        return Span(start, start + len(self.text[start:end].rstrip()))


def _author(heading: regex.Match[str]) -> str:
    name = " ".join(heading["author"].split()).title()
    stance = " ".join((heading["stance"] or "").split()).lower()
    return ", ".join(filter(None, [name.replace(" And ", " and "), stance]))
