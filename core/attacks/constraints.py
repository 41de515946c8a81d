"""What an attack may not do. The cheap questions are asked before the costly one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.attacks.draft import Draft
from core.attacks.recipes import Similarity
from core.judgment.protocol import Mask
from core.text.document import Document

SentenceEncoder = Callable[[Sequence[str]], NDArray[np.float32]]
"""A unit vector for each text."""


class Constraint:
    """Allows everything; a constraint overrides the questions that concern it."""

    def editable(self, document: Document) -> Mask:
        """Which words may be edited at all."""
        return np.ones(len(document.words), bool)

    def plausible(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        """The substitutes that pass tests cheap enough for every word of a case."""
        return substitutes

    def fitting(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        """The substitutes that pass a costly test. Asked only of swaps about to be tried."""
        return substitutes


@dataclass(frozen=True)
class SentenceSimilarity(Constraint):
    encode: SentenceEncoder
    limits: Similarity

    def fitting(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        # Against the original, not the last draft, so that edits cannot drift step by step.
        radius = self.limits.window // 2
        original = draft.untouched.passages(index, [draft.original(index)], radius)
        vectors = self.encode(original + draft.passages(index, substitutes, radius))
        cosines = zip(substitutes, vectors[1:] @ vectors[0], strict=True)
        return [word for word, cosine in cosines if cosine > self.limits.threshold]
