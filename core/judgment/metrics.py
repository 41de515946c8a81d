"""Scores of a classifier, always with their baselines."""

import numpy as np
from numpy.typing import NDArray

from core.estimate import Labels
from core.judgment.card import Card, Evaluation, LabelScore, Measures
from core.judgment.scores import Mask, Scores, has_probabilities

_CONFIDENCE_BINS = 10


def measure(truth: Labels, predicted: Labels) -> Measures:
    if truth.ndim == 2:
        hits, mentions = (truth & predicted).sum(0), (truth + predicted).sum(0)
        f1 = 2 * hits[mentions > 0] / mentions[mentions > 0]
        return Measures(
            accuracy=(truth == predicted).all(1).mean(),
            macro_f1=f1.mean() if len(f1) else 1.0,
            micro_f1=2 * hits.sum() / mentions.sum() if len(f1) else 1.0,
        )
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
    from scipy.stats import binomtest  # Slow to import.

    low, high = binomtest(hits, total).proportion_ci(method="wilson")
    return float(low), float(high)


def evaluate(
    card: Card, subset: str, truth: Labels, scores: Scores, linear: Labels | None, seen: Mask
) -> Evaluation:
    """`linear` has the baseline's answers."""
    predicted, probabilities = card.answers(scores), card.probabilities(scores)
    is_right = (truth == predicted).reshape(len(truth), -1).all(1)
    if card.questions:
        commonest = np.eye(len(card.labels), dtype=np.intp)[truth.sum(0).argmax()]
        stated, is_so = probabilities.ravel(), truth.ravel() == 1
    else:
        commonest = np.bincount(truth).argmax()
        stated, is_so = probabilities[np.arange(len(truth)), predicted], is_right
    return Evaluation(
        **vars(measure(truth, predicted)),
        subset=subset,
        cases=len(truth),
        accuracy_interval=share_interval(int(is_right.sum()), len(truth)),
        calibration_error=_calibration_error(stated, is_so) if has_probabilities(scores) else None,
        majority=measure(truth, np.full_like(truth, commonest)),
        linear=None if linear is None else measure(truth, linear),
        seen_in_training=int(seen.sum()),
        by_label=tuple(
            _label_score(label, truth[:, index], predicted[:, index])
            for index, label in enumerate(card.labels if card.questions else ())
        ),
    )


def _label_score(label: str, truth: Labels, predicted: Labels) -> LabelScore:
    hits, cases, named = (int(mask.sum()) for mask in (truth & predicted, truth, predicted))
    return LabelScore(
        label=label,
        cases=cases,
        precision=hits / max(named, 1),
        recall=hits / max(cases, 1),
        f1=2 * hits / max(cases + named, 1),
    )


def _calibration_error(confidence: Scores, correct: Mask) -> float:
    """The mean gap between confidence and accuracy, over equal bins of confidence."""
    bins = np.ceil(confidence * _CONFIDENCE_BINS).astype(int)
    return float(np.abs(np.bincount(bins, confidence - correct)).sum() / len(correct))
