"""Sentences of legal text, by nupunkt. Every character but white space is in exactly one."""

import re

import nupunkt

from core.text.edits import Span

# A clause of a bill can run for pages without a full stop.
_MOST_WORDS = 150
_WORD = re.compile(r"\S+")
_CLAUSE_END = re.compile(r"""(?:[;:—]|--)["”’')]*$""")
# What belongs to the sentence after it: "12.", "(a)", "IV.", "SEC. 2."
_LABEL = re.compile(r"(?i:(?:sec(?:tion)?|art(?:icle)?)\.?\s*)?[\[(]?\w{1,4}(?:\.\d+)*[.)\]]+|\W+")
_LABEL_WORD = re.compile(r"[A-Za-z][a-z]{1,3}\.")
# A line's end closes a sentence if the line is no part of a hard-wrapped paragraph.
_CLOSED_LINE = re.compile(r"""[.?!]["”’')\]]*[^\S\n]*\n(?=[^\S\n]*["“(\[]?[A-Z\d])""")
_WRAPPED_WIDTH = 130
_LINE_BREAKS = re.compile(r"(?<!\s)[^\S\n]*+\n\s*+")


def sentences(text: str) -> list[Span]:
    found, carried = [], None
    for block in _blocks(text):
        # To Punkt a line break is a sign of a new sentence, which it is not in wrapped text.
        flowed = _LINE_BREAKS.sub(_flowed, text[slice(*block)])
        for start, end in nupunkt.sentence_spans(flowed):
            span = Span(block.start + start if carried is None else carried, block.start + end)
            part = flowed[start:end]
            is_label = _LABEL.fullmatch(part) and not _LABEL_WORD.fullmatch(part)
            carried = span.start if is_label else None
            if not is_label:
                found += _clauses(text, span)
    if carried is not None:
        found.append(Span(found.pop().start if found else carried, len(text.rstrip())))
    return found


def _flowed(breaks: re.Match[str]) -> str:
    """A single line break becomes a space. Punkt is slow on a run of them, so that becomes two."""
    return ("\n\n" if breaks[0].count("\n") > 1 else "").ljust(len(breaks[0]))


def _blocks(text: str) -> list[Span]:
    """Unless the text is hard-wrapped, a line that ends in a full stop ends its sentence."""
    lines = text.split("\n")
    if sum(len(line) > _WRAPPED_WIDTH for line in lines) < len(lines) / 10:
        return [Span(0, len(text))]
    ends = [match.end() for match in _CLOSED_LINE.finditer(text)]
    return [Span(*block) for block in zip([0, *ends], [*ends, len(text)], strict=True)]


def _clauses(text: str, sentence: Span) -> list[Span]:
    """An overlong sentence in pieces, each ending at its last clause boundary if it has one."""
    if sentence.end - sentence.start < 2 * _MOST_WORDS:
        return [sentence]
    words, pieces, first = list(_WORD.finditer(text, *sentence)), [], 0
    while len(words) - first > _MOST_WORDS:
        places = range(first + _MOST_WORDS - 1, first + 10, -1)
        last = next((place for place in places if _CLAUSE_END.search(words[place][0])), places[0])
        pieces.append(Span(words[first].start(), words[last].end()))
        first = last + 1
    return [*pieces, Span(words[first].start(), sentence.end)]
