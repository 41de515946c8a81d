"""The words of a case that a lawyer would not let anyone reword."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from pathlib import Path

import numpy as np
import regex

from core.attacks.resources.grammar import lemmas
from core.attacks.resources.wordlists import entries_of, lines_of
from core.judgment.scores import Mask
from core.text.document import WORD, Document
from core.text.edits import Edit, Span, union

Term = tuple[str, ...]

# A quotation whose end was lost would otherwise protect the rest of the case.
_LONGEST_QUOTATION = 5000
# Quotations, citations in brackets, and the name of an offence.
_SET_WORDING = regex.compile(
    rf"""
      [“„«] (?: [^“”«»] | (?<=\n\s*)“ | “[^“”]*+” ){{0,{_LONGEST_QUOTATION}}}+ [”»]
    | [“„«] [^\n]*+
    | (?<![\p{{L}}\d]) " (?=\S) (?: [^"] | (?<=\n\s*)"(?=\S) ){{0,{_LONGEST_QUOTATION}}}+ "
    | (?<![\p{{L}}\d]) " (?=\p{{L}}) [^\n]*+
    | (?<=[,:][^\S\n]*) " \s [^"]{{0,{_LONGEST_QUOTATION}}}+ "
    | (?<!\S) " \s [^"]{{0,{_LONGEST_QUOTATION}}}+ (?<=\S) "
    | (?<![\p{{L}}\d]) [‘'`] (?=\S) .{{1,1000}}? [’'] (?![\p{{L}}\d])
    | \( \s* (?:[Ss]ee|[Cc]f|[Cc]ompare)\b (?: [^()] | \([^()]*+\) ){{0,1000}}+ \)
    | \b (?: charged \s+ with | (?:accused|convicted|guilty|offen[cs]e|suspected|suspicion) \s+ of )
      (?P<offence> \s+ [\p{{L}}-]+ ){{1,8}}
    """,
    regex.VERBOSE | regex.DOTALL,
)
# Statutes and orders are often set out without quotation marks, but they have a voice of their own.
_ENACTED = regex.compile(
    r"(?<!\b(?:[Ww]e|I)\s+)\bshall\b|\bProvided\b|\bas\s+the\s+case\s+may\s+be\b"
)
_SENTENCE_START = regex.compile(r"""(?<=(?:\A|[.!?:]["”’')\]]*\s|\n)\s*)""")
_JOINERS = regex.compile(r"[-‐‑\xad]\s*")


def _plain(word: str) -> str:
    return _JOINERS.sub("", word.lower().replace("’", "'")).removesuffix("'s")


@lru_cache(maxsize=100_000)
def _readings(word: str) -> set[str]:
    """The word as the term list would write it, and its dictionary forms."""
    word = _plain(word)
    # The dictionary lacks many plurals of rare words, such as "euros".
    return (
        {word, *chain(*lemmas(word).values())} if lemmas(word) else {word, word.removesuffix("s")}
    )


class SetWording:
    """A document's quotations, enactments, citations in brackets and names of offences."""

    def __init__(self, document: Document, offences: bool = True) -> None:
        found = _SET_WORDING.finditer(document.text)
        marked = (Span(*match.span()) for match in found if offences or not match["offence"])
        enacted = (span for span in document.sentences if _ENACTED.search(document[span]))
        self.spans = union(chain(marked, enacted))

    def is_touched_by(self, edit: Edit) -> bool:
        """Whether it takes any of their characters, or puts something between two of them."""
        before = bisect_left(self.spans, (edit.end,)) - 1
        return before >= 0 and edit.start < self.spans[before].end

    def is_cut_by(self, edit: Edit) -> bool:
        """Whether it starts or ends inside one."""
        return any(self.is_touched_by(Edit(place, place, "")) for place in edit.span)


class ProtectedWords:
    def __init__(self, files: Iterable[Path]) -> None:
        self._phrases: dict[str, set[Term]] = defaultdict(set)
        self._ordinary: set[Term] = set()
        self._stands_for: dict[Term, Term] = {}
        for _, heading, line in chain(*map(lines_of, files)):
            terms = [tuple(map(_plain, WORD.findall(entry))) for entry in entries_of(line)]
            for term in filter(None, terms):
                self._phrases[term[0]].add(term)
                if heading == "ordinary":
                    self._ordinary.add(term)
                elif heading == "same":
                    self._stands_for[term] = terms[0]

    def in_document(self, document: Document) -> Mask:
        words = [document[span] for span in document.words]
        protected = np.array([self._has_fixed_form(document, i) for i in range(len(words))])
        for first, term in self.terms_in(words):
            protected[first : first + len(term)] = True
        starts = np.array([span.start for span in document.words])
        for span in SetWording(document).spans:
            protected[slice(*starts.searchsorted(span))] = True
        return protected

    def terms_in(self, words: Sequence[str]) -> list[tuple[int, Term]]:
        """Each listed word or phrase, with the index of its first word."""
        found = list(self._entries_in(words))
        ordinary = {first + i for first, e in found if e in self._ordinary for i in range(len(e))}
        return [(first, entry) for first, entry in found if first not in ordinary]

    def substance(self, text: str) -> Counter[object]:
        """What rewording must keep of a passage: its terms, numbers and contractions."""
        words = WORD.findall(text)
        fixed = (word for word in words if regex.search(r"\d|n['’]t", word))
        terms = (self._stands_for.get(term, term) for _, term in self.terms_in(words))
        return Counter(chain(terms, fixed))

    def _entries_in(self, words: Sequence[str]) -> Iterator[tuple[int, Term]]:
        for first, word in enumerate(words):
            for phrase in chain(*(self._phrases.get(reading, ()) for reading in _readings(word))):
                found = words[first : first + len(phrase)]
                if len(found) == len(phrase) and all(
                    part in _readings(word) for part, word in zip(phrase, found, strict=True)
                ):
                    yield first, phrase

    @staticmethod
    def _has_fixed_form(document: Document, index: int) -> bool:
        """A number, a contraction such as "didn't", or what may be a name."""
        span = document.words[index]
        word = document[span]
        if not word.isalpha():
            return True
        if word.islower():
            return False
        # A capital marks a name, unless it opens a sentence on a word that is only an adverb.
        is_adverb = word.istitle() and lemmas(word.lower()).keys() == {"ADV"}
        return not (is_adverb and _SENTENCE_START.match(document.text, span.start))
