"""A document with some changes made to it."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Postfix, Prefix

from core.attacks.change import Change, edits_of
from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits, inverse


@dataclass(frozen=True)
class PerturbedText:
    """Spans and changes that its methods take are in the offsets of the original document."""

    document: Document
    changes: tuple[Change, ...] = ()
    """In the order they were made."""

    @cached_property
    def edits(self) -> list[Edit]:
        """In the text's order."""
        return sorted(edits_of(self.changes))

    @cached_property
    def text(self) -> str:
        return apply_edits(self.document.text, self.edits)

    @cached_property
    def untouched(self) -> PerturbedText:
        return PerturbedText(self.document)

    def with_changes(self, changes: Sequence[Change]) -> PerturbedText:
        return PerturbedText(self.document, (*self.changes, *changes))

    def without(self, changes: Sequence[Change]) -> PerturbedText:
        return PerturbedText(self.document, tuple(c for c in self.changes if c not in changes))

    def admits(self, change: Change) -> bool:
        """Whether it can be made beside those that have been."""
        if change.topic and any(change.topic == made.topic for made in self.changes):
            return False
        return not any(self.claimed[start:end].any() for start, end in change.claims)

    @cached_property
    def claimed(self) -> NDArray[np.bool_]:
        """By character of the original, and for the place after its last."""
        claimed = np.zeros(len(self.document.text) + 1, bool)
        for change in self.changes:
            for start, end in change.claims:
                claimed[start:end] = True
        return claimed

    def edits_for(self, changes: Sequence[Change]) -> list[Edit]:
        """Further changes, as edits of this text."""
        return [self.place(edit.span).to(edit.replacement) for edit in sorted(edits_of(changes))]

    def edits_undoing(self, changes: Sequence[Change]) -> list[Edit]:
        """The edits of this text that take some of its changes back."""
        return [self._undoing[edit] for edit in sorted(edits_of(changes))]

    def edit_to(self, other: PerturbedText) -> Edit:
        """One edit of this text that gives the other's."""
        start = Prefix.similarity(self.text, other.text)
        kept = Postfix.similarity(self.text[start:], other.text[start:])
        return Edit(start, len(self.text) - kept, other.text[start : len(other.text) - kept])

    def place(self, span: Span) -> Span:
        """Where a stretch that has not been edited now stands."""
        shift = self._shifts[bisect_left(self._starts, span.start)]
        return Span(span.start + shift, span.end + shift)

    def places(self, spans: NDArray[np.intp]) -> NDArray[np.intp]:
        """The same for many, with a row a span."""
        shifts = np.array(self._shifts)[np.searchsorted(self._starts, spans[:, 0])]
        return np.asarray(spans + shifts[:, None])

    def context(self, span: Span, radius: int) -> tuple[str, str]:
        """This text before and after an unedited stretch, as far as `radius` original words."""
        (start, end), here = self.document.around(span, radius), self.place(span)
        start += self._shifts[bisect_left(self._starts, start)]
        end += self._shifts[bisect_left(self._starts, end)]
        return self.text[max(0, start) : here.start], self.text[here.end : end]

    @cached_property
    def _starts(self) -> list[int]:
        return [edit.start for edit in self.edits]

    @cached_property
    def _shifts(self) -> list[int]:
        return [0, *accumulate(edit.growth for edit in self.edits)]

    @cached_property
    def _undoing(self) -> dict[Edit, Edit]:
        return dict(zip(self.edits, inverse(self.document.text, self.edits), strict=True))
