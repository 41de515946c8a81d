"""A score for each word, sentence or paragraph of a document."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from core.estimate import Labels
from core.judgment.card import Card
from core.judgment.scores import Mask, Scores
from core.text.document import Document
from core.text.edits import Span

ImportanceMethod = Literal["gradient", "deletion", "passages"]
Unit = Literal["word", "sentence", "paragraph"]


@dataclass(frozen=True)
class Importance:
    """A positive score means that the span supports `label`, the model's prediction."""

    document: Document
    method: ImportanceMethod
    card: Card
    label: int
    spans: Sequence[Span]
    scores: Scores
    """One for each span; NaN where it is unread or was not measured."""
    read: Mask
    unit: Unit = "word"
    coarser: Importance | None = None
    """The paragraphs, if they were measured themselves."""

    @property
    def label_name(self) -> str:
        return self.card.labels[self.label]

    @property
    def measured(self) -> Mask:
        return ~np.isnan(self.scores)

    def strongest(self, count: int) -> list[int]:
        """Indexes of the spans with the largest scores of either sign."""
        order = np.argsort(-np.abs(self.scores), kind="stable")[:count]
        return [int(index) for index in order if np.nan_to_num(self.scores[index])]

    def by_paragraph(self) -> Importance:
        """Unless they were measured, each has the sum of its words' scores."""
        if self.coarser or self.unit == "paragraph":
            return self.coarser or self
        paragraphs = self.document.paragraphs
        owners = _owners(self.spans, paragraphs)
        sums, measured, read = (
            np.bincount(owners, values, len(paragraphs))
            for values in (np.nan_to_num(self.scores), self.measured, self.read)
        )
        scores = np.where(measured > 0, sums, np.nan)
        return replace(self, spans=paragraphs, scores=scores, read=read > 0, unit="paragraph")

    def by_word(self) -> Scores:
        """Each word has the score of the smallest span around it that was measured."""
        own = self.scores[_owners(self.document.words, self.spans)]
        return np.where(np.isnan(own), self.coarser.by_word(), own) if self.coarser else own


def _owners(parts: Sequence[Span], wholes: Sequence[Span]) -> Labels:
    starts = [span.start for span in wholes]
    return (np.searchsorted(starts, [span.start for span in parts], "right") - 1).clip(min=0)
