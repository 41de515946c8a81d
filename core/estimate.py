"""A measured figure, with how far chance could move it."""

from pydantic import BaseModel


class Estimate(BaseModel, frozen=True):
    """With a 95% interval: Wilson's for a share, otherwise a percentile bootstrap."""

    value: float
    low: float | None = None
    high: float | None = None
