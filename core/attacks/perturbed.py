"""A document with some of its words swapped."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits

Swaps = Mapping[int, str]
"""Replacements by the index of the word in the original document, in the order they were made."""


@dataclass(frozen=True)
class Draft:
    document: Document
    swaps: Swaps = field(default_factory=dict)

    @cached_property
    def edits(self) -> list[Edit]:
        """The swaps, in the original document's offsets."""
        return [self.document.words[index].to(word) for index, word in self.swaps.items()]

    @cached_property
    def text(self) -> str:
        return apply_edits(self.document.text, self.edits)

    @cached_property
    def untouched(self) -> "Draft":
        return Draft(self.document)

    @cached_property
    def _shifts(self) -> list[int]:
        growth = np.zeros(len(self.document.words) + 1, int)
        growth[[index + 1 for index in self.swaps]] = [edit.growth for edit in self.edits]
        return list(growth.cumsum().tolist())

    def span(self, index: int) -> Span:
        """Where a word, or what replaced it, stands in this draft's text."""
        start, end = self.document.words[index]
        return Span(start + self._shifts[index], end + self._shifts[index + 1])

    def original(self, index: int) -> str:
        return self.document[self.document.words[index]]

    def edits_for(self, change: Swaps) -> list[Edit]:
        """A further change, in this draft's offsets."""
        return [self.span(index).to(word) for index, word in change.items()]

    def changed(self, change: Swaps) -> "Draft":
        """Swapping a word back to its original undoes its edit."""
        swaps = {**self.swaps, **change}
        return Draft(self.document, {i: w for i, w in swaps.items() if w != self.original(i)})

    def context(self, index: int, radius: int) -> tuple[str, str]:
        """The text of `radius` words before a word, and after it."""
        last = len(self.document.words) - 1
        start = self.span(index - radius).start if index >= radius else 0
        end = self.span(index + radius).end if index + radius <= last else len(self.text)
        word = self.span(index)
        return self.text[start : word.start], self.text[word.end : end]

    def neighbours(self, index: int, radius: int) -> tuple[list[str], list[str]]:
        """The `radius` words before a word, and after it."""
        first, end = max(0, index - radius), min(index + radius + 1, len(self.document.words))
        words = [self.swaps.get(place) or self.original(place) for place in range(first, end)]
        return words[: index - first], words[index - first + 1 :]
