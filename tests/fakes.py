"""A classifier whose answers a test can work out by hand."""

import numpy as np

from core.datasets.cases import DataNotes
from core.judgment.card import Card
from core.judgment.designs import FunctionDesign
from core.judgment.external.black_box import BlackBox
from core.text.rule import TextRule


class FakeClassifier(BlackBox):
    """The log-odds of "yes" are the bias plus the weight of each phrase that the text holds."""

    def __init__(self, bias, weights, rule=None):
        notes = DataNotes(name="fake", rule=rule or TextRule())
        super().__init__(Card(design=FunctionDesign(name="fake"), labels=("no", "yes"), data=notes))
        self.bias, self.weights = bias, weights

    def ask(self, texts, repetition):
        odds = [self.bias + sum(w * t.count(p) for p, w in self.weights.items()) for t in texts]
        return list(np.outer(odds, [0.0, 1.0]))
