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
_WORD_OR_YEAR = re.compile(r"(?:[A-Za-z][a-z]{1,3}|(?:19|20)\d\d)\.")
# A line's end closes a sentence if the line is no part of a hard-wrapped paragraph.
_CLOSED_LINE = re.compile(r"""[.?!]["”’')\]]*[^\S\n]*\n(?=[^\S\n]*["“(\[]?[A-Z\d])""")
_WRAPPED_WIDTH = 130
_LINE_BREAKS = re.compile(r"(?<!\s)[^\S\n]*+\n\s*+")
# These come before a name or an amount, and never end a sentence.
_LEADING = (
    "Rs Smt Sri Shri Kum Mst Addl Asstt Asst Dy Supdt Jt Spl Dr Mr Mrs Ms Messrs Prof Capt Sgt "
    "M/s u/s r/w viz vs v cf Cf e.g i.e w.e.f PWs P.Ws DWs Exs Exh Ext Exts Nos nn Crl Misc "
    "Exbt Pvt Subs sub-s sub-ss Sm Mt Lt Col Sol Suppl"
)
# These may end one, but not before a number or another abbreviation.
_OTHERS = "W.L.R A.I.R S.C.R S.C.C I.L.R I.T.R Cr.P.C C.P.C I.P.C Cr.L.J Ors Anr Corpn Govt Rly"
# Before a page break or a quotation, these words show that the sentence goes on.
_DANGLING = "that by of to the a an in for with from on at as under was were is be which"
_OPEN_END = re.compile(
    rf"(?:(?<![\w.])(?:{'|'.join(map(re.escape, _LEADING.split()))})\.\s+|:[^\S\n]+|\d–\s+"
    rf"|\s(?:{_DANGLING.replace(' ', '|')})\s+)\Z"
)
# A capital may begin a name. In these words it begins a sentence.
_OPENER = (
    r"(?:The|This|That|These|Those|There|Their|They|He|His|She|Her|It|Its|We|Our|In|On|At|As|By|If"
    r"|But|And|For|To|No|An?|Under|After|When|While|Thus|However|Therefore|According|Accordingly"
    r"|Although|Since|Both|See|Held|Section|Appeals?|Petitions?|Learned|First|Second|Indeed|Except)\b"
)
_SHORT_END = re.compile(
    r"(?<![\w.])(?:(?:\w{1,2}\.\s?)*[A-Za-z]|[23]d|(?i:no|arts?|secs?|ss|cls?|paras?|ex|pw|dw|vol|ch|re)"
    rf"|Cal|Mad|Bom|Pat|Ka|{'|'.join(map(re.escape, _OTHERS.split()))})\.\s+\Z"
)
_GOES_ON = re.compile(r"[,;&]|[(\[]?\d(?!\d{0,2}\.\s)|[A-Z]\.\s?[A-Z]\.|Nos?\.|Act\b")
_SMALL_LETTER = re.compile(r"[,;”]|\(?(?![a-z]{1,4}[.)]\s)[a-z]|(?:Corp|Inc|Ltd|Ors)\.")
_CUT_PHRASES = [
    re.compile(phrase)
    for phrase in (
        # A date, as "29.8." before "1990" or "1st." before "May".
        r"\b\d\d?\.(?:\s?\d\d?\.\s+(?:19|20)\d\d\b|\s+(?:\d\d?\.\s?)?(?:19|20)\d\d\b(?!\.\s))",
        r"\d(?:st|nd|rd|th)\.\s+[A-Z][a-z]{2,8},? ?(?:19|20)\d\d",
        # A name, as "U.P." before "Sales Tax Act" or "M.K." before "Lal".
        r"\b(?:the|to|of|in)\s+(?:[A-Z]\.){2,}\s+(?:[A-Z][a-z]+\s+){1,5}(?:Act|Case)",
        rf"\b(?:[A-Z]\. ?){{2,}}\s*(?!{_OPENER})[A-Z][a-z]+\b",
        r"\(Re?td\.\)\s+[A-Z]",
        # A quoted provision's number.
        r"""[:—]\s*["“]\s?\d+(?:\.\d+)*\.\s+\w""",
        # An Order of the Indian Code of Civil Procedure, whose O is often scanned as a zero.
        r"\b[O0]\.\s+(?:[IVXL]+|\d+),? ?r(?:\.|ule)",
        # A short aside in brackets.
        r"\([^()\n]{1,30}\s+[^()\n]{1,30}\)",
    )
]
# Punkt sees no end before a footnote's mark, after a patent's "art", or where a space is missing.
_MISSED_END = re.compile(
    r"(?:(?<=[a-z]{4})(?<!para|sect)|(?<=[)\]”]))\.[”\"]?\d{1,3}(?:Link to the text of the note)?"
    rf"\s+(?=[A-Z][a-z ])|(?:\b(?:the|prior) art\.\s+|(?<=[a-z]{{4}})\.)(?={_OPENER})"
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
            is_label = _LABEL.fullmatch(part) and not _WORD_OR_YEAR.fullmatch(part)
            carried = span.start if is_label else None
            if not is_label:
                found.append(span)
    if carried is not None:
        found.append(Span(found.pop().start if found else carried, len(text.rstrip())))
    wholes = (whole for span in _rejoined(text, found) for whole in _parted(text, span))
    return [piece for whole in wholes for piece in _clauses(text, whole)]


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
    near = max(0, end - 35)

    def crosses(pattern: re.Pattern[str]) -> bool:
        found = pattern.finditer(text, near, start + 80)
        return any(match.start() < end and match.end() > start for match in found)

    if _OPEN_END.search(text, near, start) or crosses(_CUT_ORDER):
        return True
    is_small = has_capitals and _SMALL_LETTER.match(text, start)
    if text.count("\n", end, start) > 1:
        return bool(is_small and text[end - 1].isalpha())
    is_short = _SHORT_END.search(text, near, start) and _GOES_ON.match(text, start)
    return bool(is_short or is_small or any(map(crosses, _CUT_PHRASES)))


def _parted(text: str, span: Span) -> list[Span]:
    ends = list(_MISSED_END.finditer(text, *span))
    starts = [span.start, *(end.end() for end in ends)]
    stops = [*(end.start() + len(end[0].rstrip()) for end in ends), span.end]
    return list(map(Span, starts, stops, strict=True))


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
