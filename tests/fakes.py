"""A classifier whose answers a test can work out by hand."""

from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np

from core.datasets.cases import DataNotes
from core.judgment.card import label_index
from core.text.edits import Span, apply_edits
from core.text.rule import TextRule


class FakeClassifier:
    """The log-odds of "yes" are the bias plus the weight of each phrase that the text holds."""

    is_on_gpu = False

    def __init__(self, bias, weights, rule=None):
        self.bias, self.weights, labels = bias, weights, ("no", "yes")
        self.card = SimpleNamespace(
            labels=labels,
            data=DataNotes(name="fake", rule=rule or TextRule()),
            label_index=lambda label: label_index(labels, label),
        )

    def score(self, texts):
        given = map(self.card.data.rule.apply, texts)
        odds = [self.bias + sum(w * t.count(p) for p, w in self.weights.items()) for t in given]
        return -np.logaddexp(0, np.outer(odds, [1, -1]))

    def read(self, text, progress=None):
        return FakeReading(self, text, self.score([text])[0])

    def estimator(self):
        return None


@dataclass
class FakeReading:
    model: FakeClassifier
    text: str
    scores: np.ndarray
    passes = 0

    @property
    def passages(self):
        return [Span(0, len(self.text))]

    def reads(self, spans):
        return np.array([bool(self.text[start:end].strip()) for start, end in spans], bool)

    def score_edits(self, variants):
        return self.model.score([apply_edits(self.text, edits) for edits in variants])
