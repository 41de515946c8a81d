"""A network and its TF-IDF baseline as one classifier, whose logits are the sum of theirs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from core.encoders.tokens import Spans
from core.judgment.card import Card
from core.judgment.linear import LinearClassifier, LinearReading
from core.judgment.protocol import with_card
from core.judgment.scores import Mask, Scores, calibrate, log_odds
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span

if TYPE_CHECKING:
    from core.judgment.neural.classifier import NeuralClassifier
    from core.judgment.neural.estimator import NeuralSwapEstimator
    from core.judgment.neural.gradients import ReadingWithGradients

# The baseline responds to every passage: about this much, beside the network's weightiest.
_LINEAR_RESPONSE = 0.3


class CombinedClassifier:
    def __init__(self, card: Card, neural: NeuralClassifier, linear: LinearClassifier) -> None:
        assert card.combination
        weight = np.float32(card.combination.linear_weight)
        self.card, self.is_on_gpu, self._neural = card, neural.is_on_gpu, neural
        self._linear = replace(
            linear, coefficients=weight * linear.coefficients, intercepts=weight * linear.intercepts
        )

    @property
    def neural(self) -> NeuralClassifier:
        return with_card(self._neural, self.card)

    @property
    def linear(self) -> LinearClassifier:
        return with_card(self._linear, self.card)

    def added(self, neural: Scores, linear: Scores) -> Scores:
        """Each part's scores hold the calibration's shift, which belongs in the sum only once."""
        total = neural + linear - self.card.scores(np.zeros(len(self._linear.intercepts)))
        return total if self.card.questions else calibrate(total, 1)

    def score(self, texts: Sequence[str]) -> Scores:
        return self.added(self.neural.score(texts), self.linear.score(texts))

    def read(self, text: str, progress: Progress = ignore_progress) -> CombinedReading:
        return CombinedReading(self, self.neural.read(text, progress), self.linear.read(text))

    def estimator(self) -> CombinedEstimator | None:
        return CombinedEstimator(self, own) if (own := self.neural.estimator()) else None


class CombinedReading:
    def __init__(
        self, model: CombinedClassifier, neural: ReadingWithGradients, linear: LinearReading
    ) -> None:
        self._model, self.neural, self.linear = model, neural, linear
        self.scores = neural.final_scores = model.added(neural.scores, linear.scores)

    @property
    def passes(self) -> int:
        return self.neural.passes

    @property
    def passages(self) -> list[Span]:
        return self.linear.passages

    def reads(self, spans: Sequence[Span]) -> Mask:
        return self.neural.reads(spans) | self.linear.reads(spans)

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        return self._model.added(
            self.neural.score_edits(variants), self.linear.score_edits(variants)
        )

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        return self.neural.seconds_to_delete(spans) + self.linear.seconds_to_delete(spans)

    def attribute(self, label: int, spans: Sequence[Span]) -> Scores:
        return self.neural.attribute(label, spans) - self.linear.removal_gains(label, spans)

    def gradient_norms(self, label: int, spans: Sequence[Span]) -> Scores:
        """The network's, since the baseline has no embeddings."""
        return self.neural.gradient_norms(label, spans)


@dataclass
class CombinedEstimator:
    """The network's estimates, with the baseline's part added."""

    model: CombinedClassifier
    neural: NeuralSwapEstimator
    _label: int = 0

    def aim(self, label: int) -> None:
        self._label = label
        self.neural.aim(label)

    def weights(self, reading: CombinedReading, spans: Spans) -> Scores:
        return self.neural.weights(reading.neural, spans) + self._linear_weight(reading)

    def removal_gains(self, reading: CombinedReading, spans: Spans) -> Scores:
        own = reading.linear.removal_gains(self._label, spans)
        return self.neural.removal_gains(reading.neural, spans) + own

    def unit_gains(self, reading: CombinedReading, words: Sequence[str]) -> Scores:
        most = self._linear_weight(reading) * (1 + 1 / _LINEAR_RESPONSE)
        own = reading.linear.word_gains(self._label, words) / most
        return self.neural.unit_gains(reading.neural, words) + own

    def lengths(self, words: Sequence[str]) -> NDArray[np.intp]:
        return self.neural.lengths(words)

    def lengths_of(self, reading: CombinedReading, spans: Spans) -> NDArray[np.intp]:
        return self.neural.lengths_of(reading.neural, spans)

    def gains(self, reading: CombinedReading, spans: Spans, replacements: Sequence[str]) -> Scores:
        edits = [[Edit(a, b, new)] for (a, b), new in zip(spans, replacements, strict=True)]
        after, before = reading.linear.score_edits(edits), reading.linear.scores
        own = log_odds(after, self._label) - log_odds(before, self._label)
        return self.neural.gains(reading.neural, spans, replacements) + own

    def probe(self, reading: CombinedReading, variants: Sequence[Sequence[Edit]]) -> Scores:
        probed = self.neural.probe(reading.neural, variants)
        return self.model.added(probed, reading.linear.score_edits(variants))

    def read(self, text: str, progress: Progress) -> CombinedReading:
        neural, linear = self.neural.read(text, progress), self.model.linear.read(text)
        return CombinedReading(self.model, neural, linear)

    def _linear_weight(self, reading: CombinedReading) -> float:
        most = self.neural.weights(reading.neural, reading.neural.passages).max()
        return _LINEAR_RESPONSE * max(float(most), 1e-9)
