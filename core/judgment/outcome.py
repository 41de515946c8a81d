"""A model's answer, as results report it."""

from collections.abc import Sequence
from typing import Self

import numpy as np
from pydantic import BaseModel

from core.judgment.protocol import Scores


class Outcome(BaseModel, frozen=True):
    label: int
    label_name: str
    probabilities: list[float]

    @classmethod
    def of(cls, scores: Scores, labels: Sequence[str]) -> Self:
        label = int(scores.argmax())
        return cls(label=label, label_name=labels[label], probabilities=np.exp(scores).tolist())
