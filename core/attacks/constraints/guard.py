"""The legal guard: only edits that a lawyer could accept as rewording. See docs/attacks.md."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

import numpy as np

from core.attacks.constraints.base import Constraint
from core.attacks.perturbed import Draft
from core.attacks.resources.grammar import takes_an
from core.attacks.resources.protected import ProtectedWords
from core.attacks.transformations.words import ThesaurusSource
from core.judgment.protocol import Mask
from core.text.document import Document

Likelihoods = Callable[[str, str, Sequence[str]], list[float]]
"""A language model's log-probability of each word, between the text before it and after it."""

LANGUAGE_MODEL = "distilbert/distilroberta-base", "fb53ab8802853c8e4fbdbcd0529f21fc6f459b2b"
"""Its name and revision. The two bounds below belong to it."""

_WINDOW_RADIUS = 12
_PHRASE_RADIUS = 5
# A substitute fits if it is at most this much less likely than the word that it replaces ...
_MOST_LOG_PROBABILITY_LOST = 4.0
# ... and is not unlikely in itself, as it could be where the original is a rare word.
_LEAST_LOG_PROBABILITY = -7.5


@dataclass(frozen=True)
class ProtectedWordGuard(Constraint):
    """The half of the guard that also suits typos, which are no words at all."""

    protected: ProtectedWords

    def editable(self, document: Document) -> Mask:
        return ~self.protected.in_document(document)

    def plausible(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        """No substitute is a protected word, or completes a protected phrase."""
        before, after = draft.neighbours(index, _PHRASE_RADIUS)
        return [
            word
            for word in substitutes
            if not any(
                first < len(before) + len(word.split()) and len(before) < end
                for first, end in self.protected.terms_in([*before, *word.split(), *after])
            )
        ]


@dataclass(frozen=True)
class RefusedSwapGuard(Constraint):
    """Swaps that a user's annotators have rejected, in lower case."""

    swaps: set[tuple[str, str]]

    def plausible(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        word = draft.original(index).lower()
        return [other for other in substitutes if (word, other.lower()) not in self.swaps]


@dataclass(frozen=True)
class WordingGuard(Constraint):
    thesaurus: ThesaurusSource
    likelihoods: Likelihoods
    _fits: dict[tuple[int, str], bool] = field(default_factory=dict)
    """By word, so a guard serves one attack only."""

    def editable(self, document: Document) -> Mask:
        return np.array([self.thesaurus.covers(document[span]) for span in document.words])

    def plausible(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        word, (before, after) = draft.original(index), draft.neighbours(index, 2)
        # "aims and objectives" must not become "aims and aims".
        allowed = set(self.thesaurus.substitutes(draft, index)) - {*before, *after}
        if before and before[-1].lower() in ("a", "an"):
            allowed = {synonym for synonym in allowed if takes_an(synonym) == takes_an(word)}
        return [substitute for substitute in substitutes if substitute in allowed]

    def fitting(self, draft: Draft, index: int, substitutes: list[str]) -> list[str]:
        # So close, two swaps that each fit the original may not fit each other.
        if any(index + step in draft.swaps for step in (-2, -1, 1, 2)):
            return []
        if new := [word for word in substitutes if (index, word) not in self._fits]:
            before, after = draft.untouched.context(index, _WINDOW_RADIUS)
            original, *others = self.likelihoods(before, after, [draft.original(index), *new])
            least = max(original - _MOST_LOG_PROBABILITY_LOST, _LEAST_LOG_PROBABILITY)
            for word, likelihood in zip(new, others, strict=True):
                self._fits[index, word] = likelihood >= least
        return [word for word in substitutes if self._fits[index, word]]
