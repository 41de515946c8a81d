"""A score for each word of a document."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from core.judgment.protocol import Mask, Scores
from core.text.document import Document

ImportanceMethod = Literal["gradient", "deletion"]


@dataclass(frozen=True)
class Importance:
    """A positive score means that the word supports `label`, the model's prediction."""

    document: Document
    method: ImportanceMethod
    label: int
    label_name: str
    scores: Scores
    """One for each of `document.words`; NaN where the word is unread or was not measured."""
    read: Mask

    @property
    def measured(self) -> Mask:
        return ~np.isnan(self.scores)

    def strongest(self, count: int) -> list[int]:
        """Indexes of the words with the largest scores of either sign."""
        order = np.argsort(-np.abs(self.scores), kind="stable")[:count]
        return [int(index) for index in order if np.nan_to_num(self.scores[index])]
