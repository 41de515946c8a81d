"""A multi-label model is a set of yes-or-no questions, one for each label."""

import math

from pydantic import BaseModel, Field


class Question(BaseModel, frozen=True):
    """The calibrated log-odds of yes are `slope` times the label's logit, plus `shift`."""

    slope: float = Field(1.0, gt=0)
    shift: float = 0.0
    threshold: float = Field(0.5, gt=0, lt=1)
    """The answer is yes above this probability."""

    @property
    def bar(self) -> float:
        """The threshold, in log-odds."""
        return math.log(self.threshold / (1 - self.threshold))


class Asked(BaseModel, frozen=True):
    """The one question that a card stands for."""

    among: tuple[str, ...]
    index: int
    title: str
    question: Question

    @property
    def label(self) -> str:
        return self.among[self.index]
