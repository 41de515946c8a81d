"""Sentences of legal text, by nupunkt. Every character but white space is in exactly one."""

import re
from functools import cache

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
# These come before a name or an amount, and never end a sentence.
_LEADING = (
    "Rs Smt Sri Shri Kum Mst Addl Asstt Asst Dy Supdt Jt Spl Dr Mr Mrs Ms Messrs Prof Capt Sgt "
    "M/s u/s r/w viz vs v cf Cf e.g i.e w.e.f PWs P.Ws DWs Exs Exh Ext Exts Nos nn Crl Misc "
    "Exbt Pvt Subs sub-s sub-ss"
)
# These may end one, but not before a number or another abbreviation.
_OTHERS = "W.L.R A.I.R S.C.R S.C.C I.L.R I.T.R Cr.P.C C.P.C I.P.C Cr.L.J Ors Anr Corpn Govt Rly"
_OPEN_END = re.compile(
    rf"(?:(?<![\w.])(?:{'|'.join(map(re.escape, _LEADING.split()))})\.\s+|:[^\S\n]+|\d–\s+)\Z"
)
_SHORT_END = re.compile(
    r"(?<![\w.])(?:(?:\w{1,2}\.\s?)*[A-Za-z]|(?i:no|arts?|secs?|ss|cls?|paras?|ex|pw|dw|vol|ch|re)"
    rf"|Cal|Mad|Bom|Pat|Ka|{'|'.join(map(re.escape, _OTHERS.split()))})\.\s+\Z"
)
_GOES_ON = re.compile(r"[,;&]|[(\[]?\d(?!\d{0,2}\.\s)|[A-Z]\.\s?[A-Z]\.|Nos?\.|Act\b")
_SMALL_LETTER = re.compile(r"\(?(?![a-z]{1,4}[.)]\s)[a-z]|(?:Corp|Inc|Ltd|Ors)\.")
# As "29.8." before "1990", and "U.P." before "Sales Tax Act".
_CUT_DATE = re.compile(r"\b\d\d?\.(?:\s?\d\d?\.)?\s+(?:\d\d?\.\s?)?(?:19|20)\d\d\b(?!\.\s)")
_CUT_NAME = re.compile(
    r"\b(?:the|to|of|in)\s+(?:[A-Z]\.){2,}\s+(?:[A-Z][a-z]+\s+){1,5}(?:Act|Case)"
)
# An American opinion sets the last words of its order apart.
_CUT_ORDER = re.compile(r"\b(?:is|are|be|accordingly|therefore),?\s+[*_]?[A-Z][a-z]+ed\b")


def sentences(text: str) -> list[Span]:
    found, carried = [], None
    for block in _blocks(text):
        # To Punkt a line break is a sign of a new sentence, which it is not in wrapped text.
        flowed = _LINE_BREAKS.sub(_flowed, text[slice(*block)])
        for start, end in _splitter().spans(flowed):
            span = Span(block.start + start if carried is None else carried, block.start + end)
            part = flowed[start:end]
            is_label = _LABEL.fullmatch(part) and not _LABEL_WORD.fullmatch(part)
            carried = span.start if is_label else None
            if not is_label:
                found.append(span)
    if carried is not None:
        found.append(Span(found.pop().start if found else carried, len(text.rstrip())))
    return [piece for whole in _rejoined(text, found) for piece in _clauses(text, whole)]


@cache
def _splitter() -> nupunkt.PunktSentenceTokenizer:
    splitter = nupunkt.load("default")
    splitter.add_abbreviations(f"{_LEADING} {_OTHERS}".lower().split())
    return splitter


def _rejoined(text: str, spans: list[Span]) -> list[Span]:
    """Punkt ends a sentence at any abbreviation before a capital, and some corpora put a line
    break after every full stop."""
    joined, small = spans[:1], sum(text[span.start].islower() for span in spans)
    has_capitals = 2 * small <= len(spans)  # Some corpora are all in lower case.
    for span in spans[1:]:
        if _is_cut(text, joined[-1].end, span.start, has_capitals):
            joined[-1] = Span(joined[-1].start, span.end)
        else:
            joined.append(span)
    return joined


def _is_cut(text: str, end: int, start: int, has_capitals: bool) -> bool:
    near = max(0, end - 20)

    def crosses(pattern: re.Pattern[str]) -> bool:
        found = pattern.finditer(text, near, start + 80)
        return any(match.start() < end and match.end() > start for match in found)

    if _OPEN_END.search(text, near, start) or crosses(_CUT_ORDER):
        return True
    if text.count("\n", end, start) > 1:
        return False
    is_short = _SHORT_END.search(text, near, start) and _GOES_ON.match(text, start)
    is_small = has_capitals and _SMALL_LETTER.match(text, start)
    return bool(is_short or is_small or crosses(_CUT_DATE) or crosses(_CUT_NAME))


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
