"""The published recipes' test that a swap leaves its passage much the same."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.attacks.change import Change
from core.attacks.constraints.base import Constraint
from core.attacks.perturbed import PerturbedText

EncodeSentences = Callable[[Sequence[str]], NDArray[np.float32]]
"""A unit vector for each text."""


@dataclass(frozen=True)
class SentenceSimilarity(Constraint):
    encode: EncodeSentences
    window: int
    threshold: float

    def filter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        # Against the original, not the last text, so that changes cannot drift step by step.
        site, radius = changes[0].edits[0].span, self.window // 2
        original = text.document[text.document.around(site, radius)]
        context = text.context(site, radius)
        vectors = self.encode([original, *(c.edits[0].replacement.join(context) for c in changes)])
        cosines = zip(changes, vectors[1:] @ vectors[0], strict=True)
        return [change for change, cosine in cosines if cosine > self.threshold]
