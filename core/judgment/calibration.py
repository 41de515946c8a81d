"""Fitting a model's probabilities and thresholds to the development cases."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize, minimize_scalar

from core.estimate import Labels
from core.judgment.card import Card
from core.judgment.metrics import measure
from core.judgment.questions import Question
from core.judgment.scores import Scores, calibrate, sigmoid

Logits = NDArray[np.floating]

# A rare label has too few cases to be fitted alone, so it is drawn towards the fit of them all.
_PULL = 1.0
_SHARE_OF_F1, _LOWEST_THRESHOLD = 0.35, 0.14
_LOG_SLOPES = (-5, 3)


def calibrated(card: Card, logits: Logits, truth: Labels) -> Card:
    if truth.ndim == 1:
        return card.model_copy(update={"temperature": fit_temperature(logits, truth)})
    shared = _platt(logits.ravel(), truth.ravel(), np.zeros(2), 0)
    questions = (_question(*column, shared) for column in zip(logits.T, truth.T, strict=True))
    return card.model_copy(update={"questions": tuple(questions)})


def dev_score(card: Card, logits: Logits, truth: Labels) -> float:
    """What epochs and combinations are chosen by: macro-F1 or, where several labels can apply,
    its mean with micro-F1, since a rare label's few cases would otherwise decide."""
    card = calibrated(card, logits, truth)
    found = measure(truth, card.answers(card.scores(logits)))
    return found.macro_f1 if found.micro_f1 is None else (found.macro_f1 + found.micro_f1) / 2


def fit_temperature(logits: Logits, truth: Labels) -> float:
    """The divisor of the logits under which the truth is likeliest (Guo et al. 2017).

    Platt's smoothed targets keep a small, perfectly classified dev split from implying certainty.
    """
    classes, count = logits.shape[1], len(truth)
    targets = (np.eye(classes)[truth] * count + 1) / (count + classes)

    def loss(log_temperature: float) -> float:
        return float(-(targets * calibrate(logits, np.exp(log_temperature))).sum())

    return float(np.exp(minimize_scalar(loss, bounds=(-3, 5), method="bounded").x))


def _question(logits: Logits, truth: Labels, shared: Scores) -> Question:
    """For calibrated probabilities, F1 is highest at a threshold of half that F1 (Lipton et al.
    2014). That varies far less with the dev cases than the best of their own thresholds does.

    A model is less sure of cases from later years, so the threshold is set lower than that. On
    cases like its own, F1 hardly changes.
    """
    log_slope, shift = _platt(logits, truth, shared, _PULL)
    hits = truth[np.argsort(-logits)].cumsum()
    best = (2 * hits / (np.arange(1, len(truth) + 1) + truth.sum())).max()
    threshold = max(_LOWEST_THRESHOLD, round(_SHARE_OF_F1 * best, 2)) if truth.any() else 0.5
    return Question(slope=np.exp(log_slope), shift=shift, threshold=threshold)


def _platt(logits: Logits, truth: Labels, start: Scores, pull: float) -> Scores:
    """The log of the slope, and the shift."""
    targets, logits = (truth * len(truth) + 1) / (len(truth) + 2), logits.astype(float)

    def loss(fit: Scores) -> tuple[float, Scores]:
        odds = (scaled := np.exp(fit[0]) * logits) + fit[1]
        errors, away = sigmoid(odds) - targets, fit - start
        value = (np.logaddexp(0, odds) - targets * odds).sum() + pull * away @ away
        return float(value), np.array([errors @ scaled, errors.sum()]) + 2 * pull * away

    return np.asarray(minimize(loss, start, jac=True, bounds=[_LOG_SLOPES, (None, None)]).x)
