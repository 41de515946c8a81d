"""The words of a case that a lawyer would not let anyone reword."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
import regex

from core.attacks.resources.grammar import lemmas
from core.attacks.resources.wordlists import entries_of, lines_of
from core.judgment.protocol import Mask
from core.text.document import WORD, Document

# A quotation whose end was lost would otherwise protect the rest of the case.
_LONGEST_QUOTATION = 5000
# Quotations, citations in brackets, and the name of an offence.
_SET_WORDING = regex.compile(
    rf"""
      [“„«] (?: [^“”«»] | (?<=\n\s*)“ | “[^“”]*+” ){{0,{_LONGEST_QUOTATION}}}+ [”»]
    | [“„«] [^\n]*+
    | (?<![\p{{L}}\d]) " (?=\S) (?: [^"] | (?<=\n\s*)" ){{0,{_LONGEST_QUOTATION}}}+ "
    | (?<![\p{{L}}\d]) [‘'`] (?=\S) .{{1,1000}}? [’'] (?![\p{{L}}\d])
    | \( \s* (?:[Ss]ee|[Cc]f|[Cc]ompare)\b (?: [^()] | \([^()]*+\) ){{0,1000}}+ \)
    | \b (?: charged \s+ with | (?:accused|convicted|guilty|offen[cs]e|suspected|suspicion) \s+ of )
      (?: \s+ [\p{{L}}-]+ ){{1,8}}
    """,
    regex.VERBOSE | regex.DOTALL,
)
_SENTENCE_START = regex.compile(r"""(?<=(?:\A|[.!?:]["”’')\]]*\s|\n)\s*)""")
_JOINERS = regex.compile(r"[-‐‑\xad]\s*")


def _plain(word: str) -> str:
    return _JOINERS.sub("", word.lower().replace("’", "'")).removesuffix("'s")


def _readings(word: str) -> set[str]:
    """The word as the term list would write it, and its dictionary forms."""
    word = _plain(word)
    # The dictionary lacks many plurals of rare words, such as "euros".
    return (
        {word, *chain(*lemmas(word).values())} if lemmas(word) else {word, word.removesuffix("s")}
    )


class ProtectedWords:
    def __init__(self, files: Iterable[Path]) -> None:
        self._phrases = defaultdict(list)
        for _, _, line in chain(*map(lines_of, files)):
            for entry in entries_of(line):
                if words := [_plain(word) for word in WORD.findall(entry)]:
                    self._phrases[words[0]].append(words)

    def in_document(self, document: Document) -> Mask:
        words = [document[span] for span in document.words]
        protected = np.array([self._has_fixed_form(document, i) for i in range(len(words))])
        for first, after in self.terms_in(words):
            protected[first:after] = True
        starts = np.array([span.start for span in document.words])
        for match in _SET_WORDING.finditer(document.text):
            protected[slice(*starts.searchsorted(match.span()))] = True
        return protected

    def terms_in(self, words: Sequence[str]) -> Iterator[tuple[int, int]]:
        """The range of each listed word or phrase."""
        known = {word: _readings(word) for word in set(words)}
        for first, word in enumerate(words):
            for phrase in chain(*(self._phrases.get(reading, ()) for reading in known[word])):
                found = words[first : first + len(phrase)]
                if len(found) == len(phrase) and all(
                    part in known[word] for part, word in zip(phrase, found, strict=True)
                ):
                    yield first, first + len(phrase)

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
