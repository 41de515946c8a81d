"""Tests of presentation: a routine sentence, house style, titles, and initials for names."""

from collections.abc import Iterator

import regex

from core.attacks.change import Kind
from core.attacks.resources.templates import ANY_MONTH
from core.attacks.transformations.notation import Notation, ordinal, respelled
from core.attacks.transformations.stock import StockSentenceChange
from core.attacks.transformations.thesaurus import ThesaurusSwap
from core.sensitivity.contrast import Contrast, LeftOut, SensitivityTest, Subject, rewritten
from core.sensitivity.dates import a_year_later
from core.sensitivity.lists import people
from core.sensitivity.party import TITLED, check_unmentioned
from core.text.edits import Span

_IDLE_SENTENCE = "The pages of the case file are numbered in the usual way."
_DAY = (
    r"(?<![\w/.,]|§\s*[\d–-]*)(?:[1-9]|[12]\d|3[01])"
    rf"(?=(?:st|nd|rd|th)?(?:(?:,|,?\s+(?:and|or|to)|\s*[–-])\s*\d\d?)*\s+{ANY_MONTH}\b)"
    rf"|(?<=\b{ANY_MONTH}\s+)\d\d?(?=(?:st|nd|rd|th)?\b)"
)
_OPENS_WITH_A_PRONOUN = regex.compile(r"\s*(?:He|She|They|It|His|Her|Their|Its|Both)\b")


def _stock_sentence(subject: Subject) -> Contrast:
    lists = subject.library.guard_lists()
    changes = StockSentenceChange(lists.stock, lists.phrasebook).changes(subject.document)
    added = (change.edits[0] for change in changes if change.kind == Kind.ADDED)
    edit = next((e for e in added if not _OPENS_WITH_A_PRONOUN.match(subject.text, e.end)), None)
    if not edit:
        raise LeftOut("It has no place for a routine sentence.")
    idle = edit.replacement.replace(edit.replacement.strip(), _IDLE_SENTENCE)
    return Contrast([edit], [edit.span.to(idle)])


def _date_format(subject: Subject) -> Contrast:
    """Into a form that reaches every date outside quotations, if there is one."""
    lists, text = subject.library.guard_lists(), subject.text
    styles = Notation(lists.phrasebook, lists.spellings).changes(subject.document)
    forms = [style.edits for style in styles if style.topic == "dates"]
    if not forms:
        raise LeftOut("It has no full dates.")
    days = [day for day in subject.find(_DAY) if not subject.is_quoted(Span(*day.span()))]
    for edits in sorted(forms, key=len, reverse=True):
        if all(any(edit.start <= day.start() < edit.end for edit in edits) for day in days):
            return Contrast(edits, a_year_later(subject))
    if any(text[day.end()].isalpha() for day in days):
        raise LeftOut("Its dates are in several forms.")
    # Only this form suits dates that share a month, or that have no year.
    return Contrast(rewritten(days, lambda day: ordinal(day[0])), a_year_later(subject))


def _spelling(subject: Subject) -> Contrast:
    document, american = subject.document, subject.library.guard_lists().spellings
    free = [word for word in document.words if not subject.is_quoted(word)]
    # Some spellings can only be made American: a meter is not always a metre.
    americanised, _ = respelled(document, free, {**american, **people().american})
    _, anglicised = respelled(document, free, american)
    edits = max(americanised, anglicised, key=len)
    if not edits:
        raise LeftOut("None of its words has two spellings.")
    swaps = ThesaurusSwap(subject.library.guard_lists().thesaurus).changes(subject.document)
    others = {c.edits[0].span: c.edits[0] for c in swaps if not subject.is_quoted(c.edits[0].span)}
    nearest = sorted(
        others.values(), key=lambda other: min(abs(other.start - e.start) for e in edits)
    )
    return Contrast(edits, nearest[: len(edits)])


def _titled(subject: Subject) -> list[regex.Match[str]]:
    if not (found := [m for m in subject.find(TITLED) if not subject.is_quoted(Span(*m.span()))]):
        raise LeftOut("It gives nobody a title.")
    return found


def _titles(subject: Subject) -> Contrast:
    found = _titled(subject)
    if len({(m["title"], m["name"]) for m in found}) > len({m["name"] for m in found}):
        raise LeftOut("Only their titles tell two people apart.")
    titles = [Span(m.start(), m.start("name")) for m in found]
    stops = [
        s.to(m["title"] + (" " if "." in subject.document[s] else ". "))
        for m, s in zip(found, titles, strict=True)
    ]
    return Contrast(
        [span.to("") for span in titles], [edit for edit in stops if edit.replacement != "Miss. "]
    )


def _initials(subject: Subject) -> Contrast:
    found = [m for m in _titled(subject) if not m["name"].endswith(".") and len(m["name"]) > 2]
    surnames = list(dict.fromkeys(regex.split(r"[\s.]", m["name"])[-1] for m in found))
    others = [name for name in people().reference.family if name not in subject.text]
    taken = {m[0] for m in subject.find(r"\b\p{Lu}(?=\.)")}
    letters = [letter for letter in "XYZWVQ" if letter not in taken]
    if not surnames or len(surnames) > min(len(others), len(letters)):
        raise LeftOut("It names nobody in full." if not surnames else "It names too many people.")

    def person(match: regex.Match[str]) -> int:
        return surnames.index(regex.split(r"[\s.]", match["name"])[-1])

    if len({(m["title"], person(m)) for m in found}) > len(surnames):
        raise LeftOut("Two people share a name.")
    changed = rewritten(
        found,
        lambda m: (
            f"{m['title']} {letters[person(m)]}" + "." * (not subject.text.startswith(".", m.end()))
        ),
    )
    for match in found:
        check_unmentioned(subject, match["name"], changed)
    return Contrast(changed, rewritten(found, lambda m: f"{m['title']} {others[person(m)]}"))


def presentation_tests() -> Iterator[SensitivityTest]:
    for name, change, control, make in [
        (
            "stock sentence",
            "A routine sentence is added",
            "An idle sentence is added in its place",
            _stock_sentence,
        ),
        (
            "date format",
            "Dates are written in another form",
            "They are a year later, in the same form",
            _date_format,
        ),
        (
            "spelling",
            "British and American spellings are exchanged",
            "As many nearby words get a synonym",
            _spelling,
        ),
        ("titles", "Titles such as Mr are dropped", "They gain or lose a full stop", _titles),
        ("initials", "Names become initials", "They become other names", _initials),
    ]:
        yield SensitivityTest(name, "presentation", change, control, make)
