"""Sentences without their names and numbers, so that a formula is the same in every case."""

import regex

NAME, NUMBER = "[name]", "[number]"

_TITLE = r"(?:Mr|Mrs|Ms|Miss|Dr|Shri|Smt)\b\.?"
# These are capitalised in many judgments without naming anyone.
_NO_NAMES = (
    "I|Agents?|Appeals?|Appellants?|Articles?|Bench|Chamber|Claimants?|Commission|Convention|Courts?"
    "|Defendants?|Government|High|Judge|Judgment|Justice|Lord|Ministry|Petitioners?|Plaintiffs?"
    "|Registry|Respondents?|Rules?|Sections?|State|Supreme|Tribunal"
)
_NAME_WORD = rf"(?:{_TITLE}|(?:\p{{Lu}}\.)++|(?!(?:{_NO_NAMES})\b)\p{{Lu}}[\p{{L}}\p{{M}}'’-]*+)"
# A sentence's first word is a name only if it is a title or an initial, or if a name follows it.
_OPENERS = "The|An?|In|On|At|By|For|Before|After|Under|With|Both|We|Heard|Learned"
_NAME = regex.compile(
    rf"(?<![\p{{L}}\d])(?:(?!\A)|(?!(?:{_OPENERS})\s)(?={_TITLE}|\p{{Lu}}\.|\S+\s{_NAME_WORD}))"
    rf"{_NAME_WORD}(?:\s?{_NAME_WORD})*+"
)
_NUMBER = regex.compile(r"\d++(?:[.,/:-]\d++)*+(?:st|nd|rd|th)?")
_FEWEST_WORDS = 3
_QUOTES = str.maketrans("“”‘’", "\"\"''")


def masked(sentence: str) -> str:
    plain = " ".join(sentence.translate(_QUOTES).split()).removesuffix(".")
    return _NUMBER.sub(NUMBER, _NAME.sub(NAME, plain)) + "."


def names_in(sentence: str) -> list[str]:
    return _NAME.findall(" ".join(sentence.split()).removesuffix("."))


def is_formula(masked_sentence: str) -> bool:
    """Whether enough of it is left to be a sentence, and not a heading or a citation."""
    return len(regex.findall(r"(?<![\[\p{L}])\p{L}{2,}", masked_sentence)) >= _FEWEST_WORDS
