"""A text as sentences, and the choice of some of them."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray

from core.errors import MootcourtError
from core.text.document import Document
from core.text.edits import Span
from core.text.normalise import normalise
from core.text.sentences import sentences

Picks = NDArray[np.intp]
"""Indexes of sentences: one extract, or a row an extract."""
Numbers = NDArray[np.float64]

MAX_REFERENCE_WORDS = 30_000
CANDIDATE = re.compile(r"\b[^\W\d_]{3,}\b")
"""What can be a keyword."""

_PARAGRAPH = re.compile(r"\S(?:[^\n]|\n(?![^\S\n]*\n))*+")


@dataclass(frozen=True)
class Source:
    text: str
    spans: list[Span]

    @classmethod
    def of(cls, document: Document) -> Self:
        return cls(document.text, sentences(document.text))

    @staticmethod
    def check_reference(text: str | None) -> str:
        if not text or not any(map(str.isalpha, text)):
            raise MootcourtError("There is no reference summary, or it has no words.")
        if len(text.split(maxsplit=MAX_REFERENCE_WORDS)) > MAX_REFERENCE_WORDS:
            raise MootcourtError(
                f"The reference summary is beyond the limit of {MAX_REFERENCE_WORDS:,} words."
            )
        return Document(text).text

    @classmethod
    def of_reference(cls, given: str | None) -> Self:
        """A blank line ends a sentence too, as catchphrases have no full stop."""
        text = cls.check_reference(given)
        spans = [
            Span(paragraph.start() + start, paragraph.start() + end)
            for paragraph in _PARAGRAPH.finditer(text)
            for start, end in sentences(paragraph[0])
        ]
        return cls(text, spans)

    def __len__(self) -> int:
        return len(self.spans)

    @cached_property
    def lines(self) -> list[str]:
        """Each sentence on one line."""
        return [" ".join(self.text[start:end].split()) for start, end in self.spans]

    @cached_property
    def normal_lines(self) -> list[str]:
        """As models read them."""
        return [normalise(line).text for line in self.lines]

    @cached_property
    def lengths(self) -> NDArray[np.intp]:
        """The number of words in each sentence."""
        return np.array([line.count(" ") + 1 for line in self.lines])

    @cached_property
    def traits(self) -> NDArray[np.float32]:
        from core.summaries.traits import traits  # Imports scikit-learn.

        return traits(self.normal_lines)

    def only(self, picks: Iterable[int]) -> Source:
        return Source(self.text, [self.spans[index] for index in picks])

    def best(self, scores: Numbers, count: int) -> Picks:
        """The highest in source order. A sentence's repeats are taken last; -inf never is."""
        order, seen = np.argsort(-scores, kind="stable"), dict[str, int]()
        is_repeat = [seen.setdefault(self.normal_lines[index], index) != index for index in order]
        order = order[np.argsort(is_repeat, kind="stable")]
        return np.sort(order[scores[order] > -np.inf][:count])
