"""Scores are log-probabilities, a column a class, so they still differ near certainty.

The highest is the answer. Where a label has a threshold, they are shifted to keep that so, and
`Card.probabilities` shifts them back. A whole multi-label model's scores are each label's log-odds
above its threshold.
"""

import numpy as np
from numpy.typing import NDArray

Scores = NDArray[np.float64]
Mask = NDArray[np.bool_]

RULED_OUT = -1e4
"""The logit of every other label, when a model gives a label and no probabilities."""
LEAST_LOGIT = -1e3


def log_odds(scores: Scores, label: int) -> Scores:
    """log(p / (1 − p)) for the label, over the last axis."""
    others = np.logaddexp.reduce(np.delete(scores, label, axis=-1), axis=-1)
    return np.asarray(scores[..., label] - others)


def calibrate(logits: NDArray[np.floating], temperature: float) -> Scores:
    scaled = logits.astype(np.float64) / temperature
    return np.asarray(scaled - np.logaddexp.reduce(scaled, axis=-1, keepdims=True))


def sigmoid(odds: Scores) -> Scores:
    return np.asarray(np.exp(-np.logaddexp(0, -odds)))


def has_probabilities(scores: Scores) -> bool:
    return bool(np.abs(scores).max() < -RULED_OUT / 2)
