"""A measured figure, with how far chance could move it."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel

Labels = NDArray[np.intp]


class Estimate(BaseModel, frozen=True):
    """With a 95% interval: Wilson's for a share, otherwise a percentile bootstrap."""

    value: float
    low: float | None = None
    high: float | None = None

    def shown(self, scale: float = 1, digits: int = 2, sign: str = "") -> str:
        """The interval has at most two decimals, which is all that it can claim."""
        value = f"{scale * self.value:{sign}.{digits}f}"
        if self.low is None or self.high is None:
            return value
        low, high = (f"{scale * end:{sign}.{min(digits, 2)}f}" for end in (self.low, self.high))
        return f"{value} ({low} to {high})"


def mean_of(values: Sequence[float]) -> Estimate:
    from scipy.stats import bootstrap  # Slow to import.

    if len(values) < 2:
        return Estimate(value=values[0])
    resampled = bootstrap(
        [values], np.mean, n_resamples=2000, batch=100, method="percentile", rng=0
    )
    low, high = resampled.confidence_interval
    return Estimate(value=float(np.mean(values)), low=low, high=high)
