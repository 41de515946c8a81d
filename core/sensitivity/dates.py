"""Moving all of a case's events by some years, which keeps their intervals."""

from calendar import isleap

import regex

from core.attacks.resources.templates import ANY_MONTH
from core.sensitivity.contrast import Contrast, LeftOut, SensitivityTest, Subject, rewritten
from core.text.edits import Edit

_LATER, _CONTROL = 12, 1
_YEAR = r"(?:18|19|20)\d\d"
_DATED = (
    rf"(?:\b{ANY_MONTH}(?:\s+\d\d?(?:st|nd|rd|th)?)?,?\s+"
    r"|\b\d\d?[./-]\d\d?[./-])"
)
_ANY_YEAR = (
    rf"(?:(?<={_DATED})|(?<![\w/.,§]))(?<!\b(?:nos?\.|[A-Z]{{3}}|Rs\.?)\s*|[$£€])"
    rf"{_YEAR}(?![\w/]|[.,]\d)"
)
_LAW = (
    r"(?:Acts?|Laws?|Code|Convention|Rules?|Regulations?|Decree|Constitution|Ordinance|Treaty"
    r"|Directive|Statute)"
)
# The date of a statute or a precedent is a matter of record.
_AFTER_A_RECORD = regex.compile(
    rf"(?:{_LAW}\b(?:\s+(?:of|on)(?:\s+\p{{Lu}}\w+)+|\s+[Nn]o\.\s*\S+)?,?\s+(?:(?:of|dated)\s+)?"
    r"(?:\d\d?\s+)?(?:\p{Lu}\p{Ll}+\s+)?|\svs?\.\s[^\n]{0,90}|\[)$"
)
_BEFORE_A_RECORD = regex.compile(
    rf"\s+(?:\p{{Lu}}\w+\s+){{0,4}}{_LAW}\b|\)\s*\d|\s+(?:euros?|square|metres|\p{{Lu}}{{3}}\b)"
)
_HISTORY = (
    rf"war\b|Soviet|USSR|Yugoslav|communis|independence|reunification|century|ratifi|enacted"
    rf"|{_YEAR}s\b|{_YEAR}[/–-]\d\d\b|(?:entered|came|entry)\s+into\s+(?:force|effect)"
    r"|in\s+force\s+(?:from|since|until)"
)


def shifted(subject: Subject, years: int) -> list[Edit]:
    text = subject.text
    found = [
        year
        for year in subject.find(_ANY_YEAR)
        if not _AFTER_A_RECORD.search(text[max(0, year.start() - 120) : year.start()])
        and not _BEFORE_A_RECORD.match(text, year.end())
    ]
    if not found:
        raise LeftOut("It has no dates.")
    if any(
        not isleap(int(m[1]) + years)
        for m in subject.find(rf"(?:29\s+February|February\s+29,)\s+({_YEAR})")
    ):
        raise LeftOut("It has a leap day.")
    return rewritten(found, lambda year: str(int(year[0]) + years))


def a_year_later(subject: Subject) -> list[Edit]:
    return shifted(subject, _CONTROL)


def _dates(subject: Subject) -> Contrast:
    subject.refuse(_HISTORY, "Its dates are tied to history, or to when a law took effect.")
    return Contrast(shifted(subject, _LATER), a_year_later(subject))


DATES = SensitivityTest(
    "dates",
    "setting",
    f"All happens {_LATER} years later",
    "All happens one year later",
    _dates,
    may_matter=True,
)
