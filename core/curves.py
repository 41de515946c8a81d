"""A training's metrics at each step, for whoever draws its curves."""

from collections.abc import Callable
from contextvars import ContextVar

Metrics = dict[str, float]

listener: ContextVar[Callable[[int, int, Metrics], None]] = ContextVar(
    "listener", default=lambda *_: None
)
"""It is called with the step, the number of steps, and the metrics."""
