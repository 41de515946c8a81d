"""All that heatmaps and attacks know of a model."""

import copy
from collections.abc import Sequence
from typing import Any, Protocol, runtime_checkable

import numpy as np
from numpy.typing import NDArray

from core.encoders.tokens import Spans
from core.judgment.card import Card
from core.judgment.scores import Mask, Scores
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span


class Reading(Protocol):
    """One model's view of one text."""

    scores: Scores

    @property
    def passes(self) -> int:
        """Chunk encodings, or whole answers, that this reading has cost so far."""

    @property
    def passages(self) -> list[Span]:
        """The stretches that the model takes in one at a time. They may overlap."""

    def reads(self, spans: Sequence[Span]) -> Mask:
        """Whether any of each span reaches the model."""

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """Exact scores of the text under each set of edits, a row a set."""

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        """Roughly how long it takes to score the deletion of each span in turn."""


class SwapEstimator[Own: Reading](Protocol):
    """Cheap estimates of what edits add to a label's log-odds, as a text is edited.

    The readings that it is given are those that it has made.
    """

    def aim(self, label: int) -> None:
        """Choose the label, before the first estimate."""

    def weights(self, reading: Own, spans: Spans) -> Scores:
        """How strongly the model responds to the passages that hold each span."""

    def removal_gains(self, reading: Own, spans: Spans) -> Scores:
        """The estimated gain if the model ignored each span."""

    def unit_gains(self, reading: Own, words: Sequence[str]) -> Scores:
        """The estimated gain of putting each word into a passage, for each unit of its weight."""

    def lengths(self, words: Sequence[str]) -> NDArray[np.intp]:
        """In tokens. Estimates ignore what an edit does by moving later tokens."""

    def lengths_of(self, reading: Own, spans: Spans) -> NDArray[np.intp]:
        """The same for spans of the text."""

    def gains(self, reading: Own, spans: Spans, replacements: Sequence[str]) -> Scores:
        """The estimated gain of each span's replacement, alone."""

    def probe(self, reading: Own, variants: Sequence[Sequence[Edit]]) -> Scores:
        """Scores under each set of edits, from reading again only the passages that hold them."""

    def read(self, text: str, progress: Progress) -> Own:
        """The model's own exact reading, made so that its passes also serve later estimates."""


@runtime_checkable
class GradientReading(Reading, Protocol):
    def attribute(self, label: int, spans: Sequence[Span]) -> Scores:
        """An estimate of the label's log-odds that would be lost if each span were ignored."""

    def gradient_norms(self, label: int, spans: Sequence[Span]) -> Scores:
        """How strongly the label's log-odds respond to any change of each span."""


class Classifier(Protocol):
    card: Card
    is_on_gpu: bool

    def score(self, texts: Sequence[str]) -> Scores:
        """A row a text."""

    def read(self, text: str, progress: Progress = ignore_progress) -> Reading:
        """`progress` also hears of all later work on the reading, and may stop it."""

    def estimator(self) -> SwapEstimator[Any] | None:
        """For one search. None if swaps cannot be estimated on this model."""


@runtime_checkable
class Unsteady(Protocol):
    """A classifier that may answer the same text differently another time."""

    def score_again(self, texts: Sequence[str]) -> Scores:
        """By repetition and by text, answers that owe nothing to the first."""


def with_card[AnyClassifier: Classifier](model: AnyClassifier, card: Card) -> AnyClassifier:
    """It shares all its weights and caches with the model."""
    twin = copy.copy(model)
    twin.card = card
    return twin
