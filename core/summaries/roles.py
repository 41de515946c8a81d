"""What a judgment's sentence does: tell the facts, report an argument, give a ruling."""

from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import load_file

from core.assets import ASSETS
from core.encoders.cache import Vector
from core.judgment.scores import calibrate
from core.summaries.source import Numbers, Source
from core.summaries.traits import cues

ROLES = (
    *("facts", "a party's argument", "statute", "precedent"),
    *("the lower court", "reasoning", "ruling"),
)
TAGGER = ASSETS / "roles.safetensors"
TESTED_ON = "India"
"""The legal system of its training cases. No other's sentences are given a role."""
SURE = 0.85

_REACHES, _PLACES = (1, 4), 8


def features(source: Source, vectors: Vector) -> Numbers:
    """A sentence's meaning and cues, its neighbours', and its place. Roles come in runs."""
    own: Numbers = np.column_stack([vectors, cues(source.lines) / 3])
    place = np.arange(len(source))
    totals = np.vstack([np.zeros(own.shape[1]), own.cumsum(0)])
    around = []
    for reach in _REACHES:
        before, after = (place - reach).clip(0), (place + 1 + reach).clip(max=len(source))
        around += [(totals[place] - totals[before]) / reach, (totals[after] - totals[1:]) / reach]
    stretch = np.eye(_PLACES)[place * _PLACES // len(source)]
    return np.column_stack([own, *around, stretch / 2, place < 3, place >= len(source) - 4])


@dataclass(frozen=True)
class Tagger:
    weights: Numbers
    intercepts: Numbers

    def chances(self, rows: Numbers) -> Numbers:
        return np.exp(calibrate(rows @ self.weights + self.intercepts, 1))

    def roles(self, source: Source, vectors: Vector) -> list[str | None]:
        """None where it is unsure."""
        chances = self.chances(features(source, vectors))
        return [ROLES[row.argmax()] if row.max() >= SURE else None for row in chances]


@cache
def tagger() -> Tagger:
    return Tagger(**load_file(TAGGER))
