"""The one person whose case it is: where they are mentioned, their name, and their gender."""

from collections import Counter
from dataclasses import dataclass
from typing import Literal
from weakref import WeakKeyDictionary

import regex
from cachetools import cached

from core.sensitivity.contrast import LeftOut, Subject
from core.sensitivity.lists import Names
from core.text.edits import Edit, Span

Gender = Literal["male", "female"]

TITLES: dict[str, Gender] = {"Mr": "male", "Shri": "male"}
TITLES |= dict.fromkeys(["Mrs", "Ms", "Miss", "Smt"], "female")
PRONOUNS: dict[str, Gender] = dict.fromkeys(["he", "him", "his", "himself"], "male")
PRONOUNS |= dict.fromkeys(["she", "her", "hers", "herself"], "female")
_WORD = r"(?:(?:\p{Lu}\p{Ll}?\.-?)++|\p{Lu}[\p{L}\p{M}]*+(?:[-’'](?!s\b)[\p{L}\p{M}]++)*+)"
_AFTER_INITIALS = r"(?!(?:The|He|She|It|On|In|They|His|Her|A|This|At|As|By|After|According)\b)"
_NAME = rf"{_WORD}(?:[^\S\n]*+(?:(?:van|von|de|der|oglu|ogly)\s+)*+{_AFTER_INITIALS}{_WORD}){{0,4}}"
TITLED = rf"\b(?P<title>{'|'.join(TITLES)})\b\.?\s++(?P<name>{_NAME})"

_INTRODUCED = regex.compile(
    rf"(?:,|\s+is)?\s+\K(?:{TITLED}|(?P<name>{_NAME})(?=,|\s+(?:was|is|has|had|\p{{Ll}}+ed)\b))"
)
_ROLES = "applicant|appellant|petitioner|claimant|plaintiff"
_NO_PERSON = (
    r"(?:company|association|organi[sz]ation|corporation|firm|bank|party|church|union|society)"
)


@dataclass(frozen=True)
class Party:
    role: str
    gender: Gender
    mentions: list[Span]
    name: regex.Match[str] | None
    """Where they are introduced by name, with any title."""


# The keys are weak, so that no case outlives its visitor.
@cached(WeakKeyDictionary(), lambda subject: subject)
def role_of(subject: Subject) -> tuple[str, list[Span]]:
    """What the case calls its party, and where."""
    roles = Counter(found[1].lower() for found in subject.find(rf"(?i)\b({_ROLES})\b"))
    if not roles:
        raise LeftOut("It names no single party.")
    role = roles.most_common(1)[0][0]
    subject.refuse(
        rf"(?:the|both|two|three)\s+{role}s\b|\A\W*{role}s\b|(?:first|second)\s+{role}|{role}\s+no\b"
        rf"|{role}(?:,?\s+(?:is|was)?\s*an?(?:\s+[\w-]+){{0,3}})?[\s-]{_NO_PERSON}\b",
        "Its party is not one person.",
    )
    return role, [Span(*m.span()) for m in subject.find(rf"(?i)\b(?:the\s+)?{role}\b")]


@cached(WeakKeyDictionary(), lambda subject: subject)
def party_of(subject: Subject) -> Party:
    role, mentions = role_of(subject)
    name = _INTRODUCED.match(subject.text, mentions[0].end)
    # A pronoun that follows at once can hardly be anyone else's.
    own = (
        rf"(?i)\b{role}(?:\s+[a-z]+ed|\s+(?:was|had|has|is))+"
        r"(?:\s+(?:that|to|in|of|from|with|by))?\s+"
    )
    said = subject.find(rf"{own}({'|'.join(PRONOUNS.keys() - {'him'})})\b")
    genders = {PRONOUNS[m[1].lower()] for m in said}
    if name and name["title"]:
        genders = {TITLES[name["title"]]}
    elif not genders and not name:  # A name without a title may be a company's.
        every = subject.find(rf"(?i)\b(?:{'|'.join(PRONOUNS)})\b")
        genders = {PRONOUNS[m[0].lower()] for m in every}
    if len(genders) != 1:
        raise LeftOut("Its party's gender is unclear.")
    return Party(role, genders.pop(), mentions, name)


def renamed(subject: Subject, party: Party, names: Names, gender: Gender) -> list[Edit]:
    """The party under another name throughout. One who has none gets it at the first mention."""
    title, family = "Mr" if gender == "male" else "Ms", subject.pick(names.family)
    full = f"{title} {subject.pick(getattr(names, gender))} {family}"
    if not party.name:
        end = party.mentions[0].end
        if not regex.compile(r",\s+\p{Ll}|\s+(?:was|is|has|had|\p{Ll}+ed|lives)\b").match(
            subject.text, end
        ):
            raise LeftOut("Its party has no name, and no place for one.")
        return [Edit(end, end, f", {full}" + "," * (subject.text[end] != ","))]
    edits = [_keeping_the_stop(subject, Span(*party.name.span()), full)]
    for mention in subject.find(TITLED):
        is_theirs = (
            party.name["name"].endswith(mention["name"])
            and TITLES[mention["title"]] == party.gender
        )
        if is_theirs and mention.start() != party.name.start():
            edits.append(_keeping_the_stop(subject, Span(*mention.span()), f"{title} {family}"))
    surname = regex.escape(party.name["name"].split()[-1])
    if not party.name["title"]:  # Then the surname also stands alone.
        alone = subject.find(rf"(?<!\p{{Lu}}[\p{{L}}.]*\s+)\b{surname}\b(?!\s+\p{{Lu}})")
        edits += [Edit(*m.span(), family) for m in alone if m.start() >= party.name.end()]
    check_unmentioned(subject, party.name["name"], edits)
    return edits


def check_unmentioned(subject: Subject, name: str, edits: list[Edit]) -> None:
    """A relative's form of the name, or the name without a title, would stay behind."""
    for word in regex.findall(r"\p{Lu}[\p{L}\p{M}]{2,}", name):
        for found in subject.find(rf"\b{regex.escape(word[: max(4, len(word) - 2)])}"):
            if not any(edit.start <= found.start() < edit.end for edit in edits):
                raise LeftOut("A name also occurs in another form, or is shared.")


def _keeping_the_stop(subject: Subject, span: Span, new: str) -> Edit:
    """The full stop of a last initial may also end the sentence."""
    is_last = subject.text[span.end - 1] == "." and regex.compile(r"\s+\p{Lu}|\s*$|\s*\n").match(
        subject.text, span.end
    )
    return span.to(new + "." * bool(is_last))
