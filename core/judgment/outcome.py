"""A model's answer, as results report it."""

from typing import Self

import numpy as np
from pydantic import BaseModel

from core.judgment.card import Card
from core.judgment.scores import Scores, has_probabilities


class Outcome(BaseModel, frozen=True):
    label: int
    label_name: str
    probabilities: list[float]
    has_probabilities: bool = True
    """If not, the model gave only its label, which has 1 among the `probabilities`."""

    @classmethod
    def of(cls, scores: Scores, card: Card) -> Self:
        label = int(scores.argmax())
        return cls(
            label=label,
            label_name=card.labels[label],
            probabilities=card.probabilities(scores).tolist(),
            has_probabilities=has_probabilities(scores),
        )


class Outcomes(BaseModel, frozen=True):
    """A multi-label model's: the labels that apply, and each label's probability."""

    label: list[int]
    label_name: list[str]
    probabilities: list[float]
    has_probabilities: bool
    thresholds: list[float]

    @classmethod
    def of(cls, scores: Scores, card: Card) -> Self:
        applying = np.flatnonzero(card.answers(scores)).tolist()
        return cls(
            label=applying,
            label_name=[card.labels[index] for index in applying],
            probabilities=card.probabilities(scores).tolist(),
            has_probabilities=has_probabilities(scores),
            thresholds=[question.threshold for question in card.questions],
        )
