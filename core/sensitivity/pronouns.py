"""Which pronouns stand for the party. Where that is in doubt, the case is left out."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import regex

from core.attacks.resources.grammar import lemmas
from core.attacks.resources.wordlists import function_words
from core.sensitivity.contrast import LeftOut, Subject
from core.sensitivity.lists import people
from core.sensitivity.party import PRONOUNS, TITLED, TITLES, Party
from core.text.edits import Span

Who = Literal["party", "other"]

_ANYONE = regex.compile(
    r"\b(?:(?:an?|any|no|every|each)\s+(?:\w+\s+)?(?:person|individual|citizen|accused|suspect|detainee|party)"
    r"|anyone|everyone|whoever|no\s+one|he\s+or\s+she|hi[sm]\s+or\s+her)\b",
    regex.IGNORECASE,
)
_INITIALS = (
    r"(?<![\w.§]\s?[\d(]|[\w.])(?<!^)(?:\p{Lu}\p{Ll}?\.){1,3}(?!\w)(?<!\b(?:No|St|Mr|Ms|Dr|Rs)\.)"
)
# What an official does, and a party does not.
_DECIDES = regex.compile(
    r"\s+(?:also\s+|further\s+)?(?:found|held|noted|concluded|ordered|ruled|dismissed|established|observed|reasoned)\b"
)
_OF_AN_OFFICIAL = regex.compile(
    r"\s+(?:\w+\s+)?(?:opinion|decision|report|order|client|judgment)\b"
)
_ACTS = regex.compile(r"\s+(?:had|has|was|is|that|\p{Ll}+ed)\b")
_NEW_CLAUSE = regex.compile(r"\b(?:that|who|which|when|because|to|if|whether|as)\b")
_GIVING = regex.compile(
    r"g[ai]ve[ns]?|giving|(?:grant|offer|ask|show|allow|award)(?:ed)?|(?:refuse|cause|owe)d?"
    r"|pay|paid|sen[dt]|deny|denied|tell|told|ma[kd]e|let"
)
_POSSESSED = regex.compile(
    r"requests?|application|claim|appeal|complaint|lawyer|representative|objection"
)
_BEFORE_A_POSSESSION = regex.compile(r"own|former|first|second|last|next|then|two|three|other")
_AFTER_AN_OBJECT = regex.compile(
    r"guilty|liable|unfit|fit|free|responsible|back|unable|several|some|damages|compensation"
    r"|access|leave|permission"
)
_OF_HARM = regex.compile(r"considerable|serious|severe|great|substantial")
_UNCLEAR = "It is unclear whom a pronoun stands for."


class _Mention(NamedTuple):
    span: Span
    who: Who | None
    """None for a pronoun that has yet to be resolved."""


def pronouns_of(subject: Subject, party: Party) -> Iterator[Span]:
    mentions, earlier = _mentions(subject, party), list[_Mention]()
    for start, end in subject.document.sentences:
        inside, own = [m for m in mentions if start <= m.span.start < end], list[_Mention]()
        if _ANYONE.search(subject.text, start, end) and all(m.who != "party" for m in inside):
            earlier = [_Mention(Span(start, end), "other")]
            continue
        for span, who in inside:
            if who is None and subject.is_quoted(span):
                raise LeftOut("A quotation may speak of the party.")
            if who is None and (who := _resolved(subject, span, own, earlier)) == "party":
                yield span
            own.append(_Mention(span, who))
        earlier = own or earlier


def _resolved(subject: Subject, pronoun: Span, own: list[_Mention], earlier: list[_Mention]) -> Who:
    """From those mentioned before it in its sentence or, failing that, in the last that had any."""
    word, text = subject.document[pronoun].lower(), subject.text
    candidates = own or earlier
    if not candidates:
        raise LeftOut(_UNCLEAR)
    leading = [
        m for m in candidates if not regex.match(r"[’']s\b", text, pos=m.span.end)
    ] or candidates
    if all(m.who == "party" for m in candidates):
        return "party"
    if (
        own
        and is_an_object(subject, pronoun)
        and not _NEW_CLAUSE.search(text, leading[0].span.end, pronoun.start)
    ):
        # "The doctor examined him" is not about the doctor.
        if leading[0].who == "other" and any(m.who == "party" for m in [*own, *earlier]):
            return "party"
    elif leading[0].who == "party":
        return "party"
    elif (_DECIDES if word in ("he", "she") else _OF_AN_OFFICIAL).match(text, pronoun.end):
        return "other"
    elif (own and own[-1].who == "party" and _ACTS.match(text, own[-1].span.end)) or (
        not own
        and any(m.who == "party" and subject.document[m.span].lower() in PRONOUNS for m in earlier)
    ):
        return "party"
    raise LeftOut(_UNCLEAR)


def is_an_object(subject: Subject, pronoun: Span) -> bool:
    """As "him" always is, and "her" is unless a noun follows."""
    if (word := subject.document[pronoun].lower()) != "her":
        return word == "him"
    before, after = subject.document.neighbours(pronoun)
    is_given = bool(_GIVING.fullmatch(before))
    if not after:
        return is_given or not regex.match(r"\s+[“\"‘\d]", subject.text, pos=pronoun.end)
    if _BEFORE_A_POSSESSION.fullmatch(after):
        return False
    parts = lemmas(after).keys()
    is_no_noun = (after in function_words() and "NOUN" not in parts) or parts == {"ADV"}
    if is_no_noun or (is_given and _OF_HARM.fullmatch(after)) or _AFTER_AN_OBJECT.fullmatch(after):
        return True
    is_a_verb = parts and not parts & {"NOUN", "ADJ"} and not after.endswith("ing")
    if is_a_verb or (is_given and not _POSSESSED.fullmatch(after)):
        raise LeftOut("It is unclear whether “her” should become “his” or “him”.")
    return False


def _mentions(subject: Subject, party: Party) -> list[_Mention]:
    """Of the party, of anyone else who could be of the same gender, and their pronouns."""
    side = party.gender == "female"
    nouns = [*people().persons.split(), *(pair[side] for pair in people().kin)]
    own = [word for word, gender in PRONOUNS.items() if gender == party.gender]
    found: dict[Span, Who | None] = dict.fromkeys(party.mentions, "party")
    # A noun before another noun, or one that describes the party, is nobody else.
    noun = (
        r"(?i)(?<!\b(?:as|is|was)\s+(?:an?|the)\s+(?:\w+\s+)?)"
        rf"\b(?:{'|'.join(nouns)})\b(?![-\w]|[’']s\s+office)"
    )
    found |= {Span(*m.span()): "other" for m in subject.find(noun)}
    titled = subject.find(TITLED)
    for match in titled:
        if TITLES[match["title"]] == party.gender:
            is_party = party.name and party.name["name"].endswith(match["name"])
            found[Span(*match.span())] = "party" if is_party else "other"
    if party.name and not party.name["title"]:
        surname = regex.escape(party.name["name"].split()[-1])
        found |= {Span(*m.span()): "party" for m in subject.find(rf"\b{surname}\b")}
    for match in subject.find(f"(?m){_INITIALS}"):
        if not any(name.start() <= match.start() < name.end() for name in titled):
            found[Span(*match.span())] = "other"
    found |= {Span(*m.span()): None for m in subject.find(rf"(?i)\b(?:{'|'.join(own)})\b")}
    return [_Mention(*pair) for pair in sorted(found.items())]
