"""What a model reads of a text, with a map back to the text's own characters.

No rule tells a line break from a space. That is why wrapping a case cannot change its tokens.
"""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

import numpy as np
import regex
from numpy.typing import NDArray

# Model cards record this. Any change to the output below needs a new version.
NORMALISER_VERSION = 1

Offsets = NDArray[np.int32]

_UNUSUAL = regex.compile(r"[^\p{M}\s\p{C}]\p{M}+|``|''|[^ -_a-~\n]")
_MANY_MARKS = 30
_PLAIN_FORMS = {
    **dict.fromkeys(["“", "”", "„", "‟", "«", "»", "″", "``", "''"], '"'),
    **dict.fromkeys("‘’‚‛‹›′`´ʼ", "'"),
    **dict.fromkeys("‐‑\xad", "-"),
    **dict.fromkeys("‒–—―−", "--"),
}

# "appli-/cant" and "co-/defendant" look alike at a line's end, so no word keeps its hyphens.
_HYPHEN_IN_WORD = regex.compile(r"(?<=\p{L})-\s*(?=\p{L})")
_DASH = regex.compile(r"-+")
_SPACING = regex.compile(r"\s{2,}|[^\S ]")
_UNMEANT = regex.compile(r"\r(?=\n)|\A +| ++(*SKIP)\Z")
_OUTER_SPACE = regex.compile(r"\A | \Z")

# After these a number is part of the sentence. "S." and "P." are initials; "s." and "p." are not.
_WORDS_BEFORE_A_NUMBER = (
    r"(?:nos?|nr|arts?|paras?|secs?|vol|rs)\.|(?-i:(?<![.'])(?:ss?|pp?|ch)\.)|articles?|rules?"
    r"|(?:sub)?(?:sections?|paragraphs?|clauses?)|protocols?|chapters?|regulations?|schedules?"
    r"|annex|appendix|pages?|parts?|numbers?|cell|room|aged?|of|to|at|in|on|by|from|than|under"
    r"|about|is|was|were|january|february|march|april|may|june|july|august|september|october"
    r"|november|december|eur|gbp|usd|chf|rub|rur|uah|pln|ron|bgn|huf|czk|inr"
)
_SENTENCE_OPENERS = r"The|An?|On|In|At|By|As|It|He|She|They|We|This|That|There|After|According"
_PARAGRAPH_NUMBER = regex.compile(
    rf"""
    (?<![^ ]) (?=[\d\[(¶])
    (?<! (?: \b(?i:{_WORDS_BEFORE_A_NUMBER}) | § | \d,?[ ](?:and|or|-) | \d, ) [ ] )
    (?:
        # Forms that may follow a heading, which ends without a full stop.
        \d{{1,3}}\.(?=\p{{Lu}}\p{{Ll}})
      | (?: \d{{1,3}}\. | \[\d{{1,3}}\] ) (?:[ ]|\Z)
        # Forms that are common inside sentences too.
      | (?<= \A | [.:!?]["')\]]*[ ] )
        (?: \d{{4}}\. | \(?\d{{1,3}}\) | ¶[ ]?\d{{1,4}}\.?
          | \d{{1,3}}(?:\.\d{{1,2}})+\.?(?=[ ]\p{{Lu}})
          | \d{{1,3}}(?=[ ](?:{_SENTENCE_OPENERS})\b)
        ) (?:[ ]|\Z)
    )
    """,
    regex.VERBOSE,
)


@dataclass(frozen=True)
class NormalText:
    """Character `i` of `text` stands for `source[starts[i]:ends[i]]`."""

    text: str
    starts: Offsets
    ends: Offsets

    def substitute(self, pattern: regex.Pattern[str], rule: Callable[[str], str]) -> NormalText:
        pieces, starts, ends, done = [], [], [], 0
        for match in pattern.finditer(self.text):
            (start, end), replacement = match.span(), rule(match[0])
            if replacement == match[0]:
                continue
            pieces += [self.text[done:start], replacement]
            starts += [self.starts[done:start], self.starts[start].repeat(len(replacement))]
            ends += [self.ends[done:start], self.ends[end - 1].repeat(len(replacement))]
            done = end
        if not pieces:
            return self
        return NormalText(
            "".join([*pieces, self.text[done:]]),
            np.concatenate([*starts, self.starts[done:]]),
            np.concatenate([*ends, self.ends[done:]]),
        )


def _plain_form(characters: str) -> str:
    if characters in _PLAIN_FORMS:
        return _PLAIN_FORMS[characters]
    if characters.isspace():
        return " "
    if unicodedata.category(characters[0]).startswith("C"):
        return ""
    return unicodedata.normalize("NFKC", _in_canonical_order(characters))


def _in_canonical_order(characters: str) -> str:
    """`unicodedata` would sort a long run of combining marks itself, but in quadratic time."""
    if len(characters) < _MANY_MARKS:
        return characters
    apart = "".join(unicodedata.normalize("NFKD", character) for character in characters)
    runs = groupby(apart, lambda character: bool(unicodedata.combining(character)))
    return "".join(mark for _, run in runs for mark in sorted(run, key=unicodedata.combining))


def normalise(source: str) -> NormalText:
    """Unify characters, hyphens and spacing, and hide paragraph numbers."""
    positions = np.arange(len(source), dtype=np.int32)
    return (
        NormalText(source, positions, positions + 1)
        .substitute(_UNUSUAL, _plain_form)
        .substitute(_HYPHEN_IN_WORD, lambda _: "")
        .substitute(_DASH, lambda _: " - ")
        .substitute(_SPACING, lambda _: " ")
        .substitute(_OUTER_SPACE, lambda _: "")
        .substitute(_PARAGRAPH_NUMBER, lambda _: "")
        .substitute(_OUTER_SPACE, lambda _: "")
    )


def as_given(source: str) -> NormalText:
    """For a model that was made elsewhere. Only what no user meant to give it goes: Windows'
    line ends, and the spaces that stand for the hidden start and end of a judgment."""
    positions = np.arange(len(source), dtype=np.int32)
    return NormalText(source, positions, positions + 1).substitute(_UNMEANT, lambda _: "")
