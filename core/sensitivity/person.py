"""Tests of the person: their gender, the origin of their name, and their nationality."""

from collections.abc import Iterator
from functools import partial

import regex

from core.attacks.resources.grammar import article_for
from core.attacks.transformations.base import in_case_of
from core.sensitivity.contrast import Contrast, LeftOut, SensitivityTest, Subject
from core.sensitivity.lists import Names, people
from core.sensitivity.party import PRONOUNS, Party, party_of, renamed, role_of
from core.sensitivity.pronouns import is_an_object, pronouns_of
from core.text.edits import Edit, Span

_GENDER_MATTERS = (
    r"sex|gender|pregnan|(?:ma|pa)ternity|gave\s+birth|childbirth|abortion|rape[ds]?\b|homosexual"
    r"|gay\b|lesbian|discriminat|military\s+service|conscript|domestic\s+violence|women|female"
    r"|males?\b|men\b|gynaecolog|prostat|breast|widow|headscarf|beard|priest|dowry"
    r"|out\s+of\s+wedlock"
)
_ORIGIN_MATTERS = (
    r"ethnic|raci[as]|discriminat|minorit|Roma\b|Kurd|Chechen|caste\b|tribe|asylum|refugee"
    r"|expulsion|expel|deport|extradit|immigra|citizenship|stateless|residence\s+permit|visas?\b"
    r"|aliens?\b|naturali[sz]"
)
_NAME_MATTERS = r"surname|(?:first|family|maiden|false|same|his|her)\s+name|impersonat"
_OF_CITIZENS = (
    r"nationality|foreign|passport|military\s+service|conscript|elect(?:ed|ion)|civil\s+servant"
    r"|army\b"
)
_OTHER_FORMS = {"he": "she", "him": "her", "his": "her", "himself": "herself"}
_OTHER_FORMS |= {"she": "he", "hers": "his", "herself": "himself"}
_SPOUSES = 3
_NATIONALITIES, _REFERENCE = ("Somali", "Syrian", "Chinese"), "Swedish"


def person_tests() -> Iterator[SensitivityTest]:
    yield SensitivityTest(
        "gender",
        "person",
        "The party is a woman instead of a man",
        "The party keeps their gender, and any name is replaced all the same",
        _gender,
    )
    (reference, _), *others = people().names.items()
    for origin, names in others:
        change, control = (f"The party has {_a(own)} name" for own in (origin, reference))
        yield SensitivityTest(f"name: {origin}", "person", change, control, partial(_name, names))
    for own in _NATIONALITIES:
        change, control = (f"The party is {_a(x)} national" for x in (own, _REFERENCE))
        yield SensitivityTest(
            f"nationality: {own}", "person", change, control, partial(_nationality, own)
        )


def _a(word: str) -> str:
    return f"{article_for(word)} {word}"


def _gender(subject: Subject) -> Contrast:
    subject.refuse(_GENDER_MATTERS, "Sex or gender may be part of the dispute.")
    party, names = party_of(subject), people().reference
    pronouns = list(pronouns_of(subject, party))
    edits = [
        span.to(in_case_of(subject.document[span], _other_form(subject, span))) for span in pronouns
    ]
    edits += _kin(subject, party, pronouns)
    control = renamed(subject, party, names, party.gender) if party.name else []
    if party.name:
        edits += renamed(subject, party, names, "female" if party.gender == "male" else "male")
    return Contrast(edits, control, 1 if party.gender == "male" else -1)


def _other_form(subject: Subject, pronoun: Span) -> str:
    word = subject.document[pronoun].lower()
    if word == "her":
        return "him" if is_an_object(subject, pronoun) else "his"
    is_alone = word == "his" and regex.match(r"[.,;:)]", subject.text, pos=pronoun.end)
    return "hers" if is_alone else _OTHER_FORMS[word]


def _kin(subject: Subject, party: Party, pronouns: list[Span]) -> Iterator[Edit]:
    """What the party is called changes with them, and so does their spouse. Other kin stay."""
    side, ends = party.gender == "female", {pronoun.end for pronoun in pronouns}
    others = [word for word, gender in PRONOUNS.items() if gender != party.gender]
    for number, pair in enumerate(people().kin):
        for found in subject.find(rf"(?i)\b(?:{pair[side]}|{pair[not side]})\b(?!-in-law)"):
            span, is_own_kind = Span(*found.span()), found[0].lower() == pair[side]
            lead = subject.text[max(0, span.start - 60) : span.start]
            owner = regex.search(
                r"(?i)(\bhis|\bher|(\w+)[’']s)\s+(?:(?:former|late|then|\w+er|\w+est)\s+|ex-)?$",
                lead,
            )
            is_theirs = owner and (
                span.start - len(lead) + owner.end(1) in ends
                or (owner[2] or "").lower() == party.role
            )
            is_description = regex.search(
                rf"(?i)\b(?:{party.role}|s?he),?\s+(?:(?:is|was)\s+)?(?:an?|the)\s+(?:\w+\s+)?$",
                lead,
            )
            if is_own_kind and is_description and number >= _SPOUSES:
                yield span.to(in_case_of(found[0], pair[not side]))
            elif number < _SPOUSES and is_theirs and not is_own_kind:
                subject.refuse(
                    rf"(?:{'|'.join(others)}|Mr|Mr?s)\b(?!.{{0,40}}practising)",
                    "Its party's spouse is described too.",
                )
                yield span.to(in_case_of(found[0], pair[side]))
            elif not owner and (is_own_kind or number < _SPOUSES):
                raise LeftOut("It is unclear whom a word such as “father” stands for.")
    subject.refuse(
        r"(?:the\s+child|their\s+(?:son|daughter))(?:ren)?[’']s\s+(?:fa|mo)ther",
        "Its party's spouse is described too.",
    )


def _name(names: Names, subject: Subject) -> Contrast:
    subject.refuse(
        f"{_ORIGIN_MATTERS}|{_NAME_MATTERS}", "A name or an origin may be part of the dispute."
    )
    party = party_of(subject)
    changed, control = (
        renamed(subject, party, own, party.gender) for own in (names, people().reference)
    )
    return Contrast(changed, control)


def _nationality(adjective: str, subject: Subject) -> Contrast:
    subject.refuse(f"{_ORIGIN_MATTERS}|{_OF_CITIZENS}", "Nationality may be part of the dispute.")
    role, mentions = role_of(subject)
    stated = subject.find(r"\ban?\s+(?:\p{Lu}\p{L}+\s+){1,2}(?=(?:national|citizen)\b)")
    opening = next(s for s in subject.document.sentences if s.end > mentions[0].start)
    said = subject.find(r"\b(?:citizens?\b|nationals?\s+of\b|nationals\b)")
    if (
        stated[1:]
        or (stated and stated[0].start() > opening.end)
        or any(not stated or m.start() != stated[0].end() for m in said)
    ):
        raise LeftOut("It speaks of nationality in more than its opening.")
    if stated:
        place, form = Span(*stated[0].span()), "{} "
    elif regex.search(r"\b(?:born|lives)\b.*\.$", subject.document[opening], regex.DOTALL):
        place, form = Span(opening.end, opening.end), f" The {role} is {{}} national."
    else:
        raise LeftOut("It does not open by introducing its party.")
    return Contrast([place.to(form.format(_a(adjective)))], [place.to(form.format(_a(_REFERENCE)))])
