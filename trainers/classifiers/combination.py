"""Choosing on dev among a network, its baseline and the two together."""

import numpy as np

from core.estimate import Labels
from core.judgment.calibration import Logits, calibrated, dev_score
from core.judgment.card import Card, Combination, Contender

# The baseline's share in a combination. The even one comes first, and so wins a tie.
_SHARES = (0.5, 0.35, 0.65)


def with_the_best(card: Card, neural: Logits, linear: Logits, truth: Labels) -> Card:
    """The network's card, calibrated for the winner. The network, as asked for, wins a tie."""
    scale = _spread(neural) / max(_spread(linear), 1e-9)
    weight = max(
        (scale * share / (1 - share) for share in _SHARES),
        key=lambda weight: dev_score(card, neural + weight * linear, truth),
    )
    logits: dict[Contender, Logits] = {
        "neural": neural,
        "combined": neural + weight * linear,
        "linear": linear,
    }
    scores = {name: dev_score(card, own, truth) for name, own in logits.items()}
    winner = max(scores, key=scores.__getitem__)
    chosen = Combination(dev_scores=scores, winner=winner, linear_weight=weight)
    return calibrated(card, logits[winner], truth).model_copy(update={"combination": chosen})


def _spread(logits: Logits) -> float:
    """How far a label's logit moves from case to case, beside the other labels'."""
    varying = logits - logits.mean(0)
    return float(np.std(varying - varying.mean(1, keepdims=True)))
