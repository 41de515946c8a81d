"""Scores of a classifier, always with their baselines."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.stats import binomtest

from core.estimate import Labels
from core.judgment.card import Evaluation, Measures
from core.judgment.protocol import Mask, Scores, calibrate

_CONFIDENCE_BINS = 10


def measure(truth: Labels, predicted: Labels) -> Measures:
    (accuracy,), (macro_f1,) = weighted_measures(truth, predicted[None], np.ones((1, len(truth))))
    return Measures(accuracy=accuracy, macro_f1=macro_f1)


def weighted_measures(truth: Labels, predicted: Labels, weights: NDArray[np.floating]) -> Scores:
    """Accuracy and macro-F1 under each row of `weights`, as the mean over the rows of `predicted`.

    Macro-F1 averages over the classes that occur in the truth or the predictions.
    """
    one_hot, by_row = np.eye(max(truth.max(), predicted.max()) + 1, dtype=weights.dtype), []
    for row in predicted:
        hits = weights @ (one_hot[truth] * one_hot[row])
        mentions = weights @ (one_hot[truth] + one_hot[row])
        f1 = (2 * hits / np.maximum(mentions, 1)).sum(1) / (mentions > 0).sum(1)
        by_row.append([hits.sum(1) / len(truth), f1])
    return np.asarray(np.mean(by_row, 0, dtype=np.float64))


def share_interval(hits: int, total: int) -> tuple[float, float]:
    """Wilson's 95% interval."""
    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return float(low), float(high)


def evaluate(
    subset: str, truth: Labels, scores: Scores, linear: Scores | None, seen: Mask
) -> Evaluation:
    predicted = scores.argmax(-1)
    return Evaluation(
        **vars(measure(truth, predicted)),
        subset=subset,
        cases=len(truth),
        accuracy_interval=share_interval(int(np.sum(truth == predicted)), len(truth)),
        calibration_error=_calibration_error(np.exp(scores.max(-1)), truth == predicted),
        majority=measure(truth, np.full_like(truth, np.bincount(truth).argmax())),
        linear=None if linear is None else measure(truth, linear.argmax(-1)),
        seen_in_training=int(seen.sum()),
    )


def _calibration_error(confidence: Scores, correct: Mask) -> float:
    """The mean gap between confidence and accuracy, over equal bins of confidence."""
    bins = np.ceil(confidence * _CONFIDENCE_BINS).astype(int)
    return float(np.abs(np.bincount(bins, confidence - correct)).sum() / len(correct))


def fit_temperature(logits: NDArray[np.floating], truth: Labels) -> float:
    """The divisor of the logits under which the truth is likeliest (Guo et al. 2017).

    Platt's smoothed targets keep a small, perfectly classified dev split from implying certainty.
    """
    classes, count = logits.shape[1], len(truth)
    targets = (np.eye(classes)[truth] * count + 1) / (count + classes)

    def loss(log_temperature: float) -> float:
        return float(-(targets * calibrate(logits, np.exp(log_temperature))).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-3, 5), method="bounded").x))
