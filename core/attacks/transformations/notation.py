"""House style: how dates, amounts and titles are written, and British or American spelling.

Each is changed wherever it may be, as an editor would, and is one change.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

import regex

from core.attacks.change import Change, Kind
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.resources.protected import SetWording
from core.attacks.resources.templates import ANY_MONTH
from core.attacks.transformations.base import Transformation
from core.attacks.transformations.marked import MarkedProse
from core.text.document import Document
from core.text.edits import Edit, Span

_MONTH = f"(?P<month>{ANY_MONTH})"
_DAY = r"(?P<day>[1-9]|[12]\d|3[01])(?:st|nd|rd|th)?"
# A date that shares its month or year with another, as in "3 and 4 May 2001", is left alone. So is
# one that may be part of a citation: in brackets, or in the name of a statute.
_DATE = regex.compile(
    rf"""(?=[\dA-Z])  # Without this, the look behind would start from each space of a long run.
    (?<! [\w/.–-] | \bthe\s+ | \b(?:Act|Law|Decree|Treaty|Convention)\s+of\s+
            | (?: \b\d\d?(?:st|nd|rd|th)? | {ANY_MONTH} )
              (?: ,?\s+(?:and|or|to|until)\s+ | ,\s* | \s*[–-]\s* ) )
    (?: {_DAY} \s+ {_MONTH} ,? | {_MONTH} \s+ {_DAY} , )
    \s+ (?P<year> (?:1[6-9]|20)\d\d ) (?! [\w/–-] | [^()]{{0,60}} \) )""",
    regex.VERBOSE,
)
_DATE_FORMS = ("{day} {month} {year}", "{month} {day}, {year}{comma}", "{ordinal} {month} {year}")
# The comma that closes an American date must go with it, unless the sentence wants one there.
_NEEDED_COMMA = regex.compile(r",\s+(?:\p{Lu}|(?:the|an?|and|but|he|she|it|they|when|which)\b)")


@dataclass
class Notation(Transformation):
    phrasebook: Phrasebook
    spellings: Mapping[str, str]
    """The American form of each British word."""

    def changes(self, document: Document) -> Iterator[Change]:
        fixed = SetWording(document)
        spelled = (("spelling", e) for e in respelled(document, document.words, self.spellings))
        styles = [*self._by_phrasebook(document), *_dates(document), *spelled]
        for topic, edits in styles:
            if free := tuple(edit for edit in edits if not fixed.is_touched_by(edit)):
                # The mark after an edit is part of its style, as the comma after a date is.
                relied = tuple(Span(edit.end, edit.end + 1) for edit in free)
                yield Change(free, Kind.NOTATION, "wording", relied, topic)

    def _by_phrasebook(self, document: Document) -> Iterator[tuple[str | None, Iterable[Edit]]]:
        prose = MarkedProse(document)
        for kind, source, targets in self.phrasebook.rewrites:
            if kind == Kind.NOTATION and (matches := list(prose.find(source))):
                for target in targets:
                    yield None, [edit for m in matches for edit in prose.rewritten(m, target)]


def respelled(
    document: Document, words: Sequence[Span], american: Mapping[str, str]
) -> Iterator[list[Edit]]:
    """Into American spelling, and into British. A capitalised word may be part of a name, such as
    the Labour Code, and stays."""
    for forms in (american, {new: old for old, new in american.items()}):
        yield [word.to(forms[document[word]]) for word in words if document[word] in forms]


def _dates(document: Document) -> Iterator[tuple[str, Iterable[Edit]]]:
    text = document.text
    dates = [
        date
        for date in _DATE.finditer(text)
        if not (date[0][0].isalpha() and text.startswith(",", date.end()))
        or _NEEDED_COMMA.match(text, date.end())
    ]
    for form in _DATE_FORMS:
        written = ((date, _written(date, form)) for date in dates)
        yield (
            "dates",
            [Edit(*d.span(), new) for d, new in written if new.rstrip(",").split() != d[0].split()],
        )


def _written(date: regex.Match[str], form: str) -> str:
    goes_on = regex.match(r"\s+\p{L}", date.string, pos=date.end())
    return form.format(ordinal=ordinal(date["day"]), comma="," * bool(goes_on), **date.groupdict())


def ordinal(day: str) -> str:
    return day + (
        "th" if day in ("11", "12", "13") else {"1": "st", "2": "nd", "3": "rd"}.get(day[-1], "th")
    )
