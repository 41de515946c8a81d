"""What an attack may not do. The cheap questions are asked before the costly one."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.attacks.perturbed import Draft
from core.attacks.resources.grammar import lemmas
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
    window: int
    threshold: float

    def fitting(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        # Against the original, not the last draft, so that edits cannot drift step by step.
        radius = self.window // 2
        original = draft.original(index).join(draft.untouched.context(index, radius))
        context = draft.context(index, radius)
        vectors = self.encode([original, *(word.join(context) for word in substitutes)])
        cosines = zip(substitutes, vectors[1:] @ vectors[0], strict=True)
        return [word for word, cosine in cosines if cosine > self.threshold]


@dataclass(frozen=True)
class PartOfSpeech(Constraint):
    """By the dictionary, the substitute can be a part of speech that the word can be."""

    nouns_as_verbs: bool

    def plausible(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        wanted = self._parts(draft.original(index))
        return [word for word in substitutes if wanted & self._parts(word)]

    def _parts(self, word: str) -> set[str]:
        parts = set(lemmas(word.lower())) or {"NOUN"}  # Taggers make that guess too.
        return {"NOUN" if self.nouns_as_verbs and part == "VERB" else part for part in parts}
