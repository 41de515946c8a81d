"""All that heatmaps and attacks know of a model.

Scores are calibrated log-probabilities, a column a class, so they still differ near certainty.
"""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from core.judgment.card import Card
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span

Scores = NDArray[np.float64]
Mask = NDArray[np.bool_]


class Reading(Protocol):
    """One model's view of one text."""

    scores: Scores
    passes: int
    """Chunk encodings that this reading has cost so far."""

    @property
    def passages(self) -> list[Span]:
        """The stretches that the model takes in one at a time. They may overlap."""

    def reads(self, spans: Sequence[Span]) -> Mask:
        """Whether any of each span reaches the model."""

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """Exact scores of the text under each set of edits, a row a set."""

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        """Roughly how long it takes to score the deletion of each span in turn."""


class Screen(Protocol):
    """First-order estimates for fixed (word, substitute) pairs, as other words change."""

    keeps_length: Mask
    """Pairs that leave later chunks where they are, and so are cheap to check."""

    def gains(self, reading: "GradientReading", words: Sequence[Span]) -> Scores:
        """Each pair's estimated gain, given where the words now stand in `reading`."""


@runtime_checkable
class GradientReading(Reading, Protocol):
    def attribute(self, label: int, spans: Sequence[Span]) -> Scores:
        """An estimate of the label's log-odds that would be lost if each span were ignored."""

    def gradient_norms(self, label: int, spans: Sequence[Span]) -> Scores:
        """How strongly the label's log-odds respond to any change of each span."""

    def screen(
        self, label: int, words: Sequence[Span], substitutes: Sequence[Sequence[str]]
    ) -> Screen:
        """Prepare to estimate what each word's substitutes add to the label's log-odds."""


class Classifier(Protocol):
    card: Card
    is_on_gpu: bool

    def score(self, texts: Sequence[str]) -> Scores:
        """A row a text."""

    def read(self, text: str, progress: Progress = ignore_progress) -> Reading:
        """`progress` also hears of all later work on the reading, and may stop it."""


def log_odds(scores: Scores, label: int) -> Scores:
    """log(p / (1 − p)) for the label, over the last axis."""
    others = np.logaddexp.reduce(np.delete(scores, label, axis=-1), axis=-1)
    return np.asarray(scores[..., label] - others)


def calibrate(logits: NDArray[np.floating], temperature: float) -> Scores:
    scaled = logits.astype(np.float64) / temperature
    return np.asarray(scaled - np.logaddexp.reduce(scaled, axis=-1, keepdims=True))
