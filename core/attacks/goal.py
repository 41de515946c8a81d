"""What an attack tries to make the model say."""

from dataclasses import dataclass

import numpy as np

from core.errors import MootcourtError
from core.judgment.scores import Mask, Scores, log_odds

# A search goes on until it is this far past the boundary, in log-probability, so that rounding
# that differs between batches or machines cannot undo its flip.
_MARGIN = 1e-3


@dataclass(frozen=True)
class Goal:
    """Away from `label`, or, if `targeted`, towards it."""

    label: int
    targeted: bool = False

    @classmethod
    def for_case(cls, scores: Scores, label: int | None, target: int | None) -> Goal:
        """Without a true `label`, the attack is away from the model's own prediction."""
        predicted = int(scores.argmax())
        if target is None:
            return cls(predicted if label is None else label)
        if target == predicted and label in (None, predicted):
            raise MootcourtError("The model already gives the target label.")
        return cls(target, targeted=True)

    @property
    def sign(self) -> int:
        return 1 if self.targeted else -1

    def value(self, scores: Scores) -> Scores:
        """What a search raises, over the last axis."""
        return self.sign * log_odds(scores, self.label)

    def shortfall(self, scores: Scores) -> Scores:
        """The log-probability still to be gained; negative once the goal is met."""
        lead = scores[..., self.label] - np.delete(scores, self.label, axis=-1).max(-1)
        return np.asarray(_MARGIN - self.sign * lead)

    def is_met(self, scores: Scores) -> Mask:
        return self.shortfall(scores) < 0

    def is_answer(self, scores: Scores) -> bool:
        """Whether the model gives a label that was aimed at, however narrowly."""
        return (int(scores.argmax()) == self.label) == self.targeted
