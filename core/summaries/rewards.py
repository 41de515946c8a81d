"""The paper's unified reward: α1·R_ROUGE + α2·R_kw + α3·R_seq (its Equation 6)."""

from collections.abc import Callable, Sequence

import numpy as np

from core.summaries.config import PAPER_WEIGHTS
from core.summaries.encoder import FrozenEncoder
from core.summaries.keywords import Meanings
from core.summaries.source import Numbers, Picks, Source

Reward = Callable[[Picks], dict[str, Numbers]]
"""For some extracts of one document: "reward", and any parts of it."""


class UnifiedReward:
    """R_ROUGE is mean ROUGE. R_kw is the mean, over the reference's keywords, of the best cosine
    with one of the summary's. R_seq is the cosine of the two texts' vectors."""

    def __init__(
        self,
        source: Source,
        reference: Source,
        rouge: Callable[[Picks], Numbers],
        encoder: FrozenEncoder,
        weights: Sequence[float] = PAPER_WEIGHTS,
    ) -> None:
        self._rouge, self._meanings, self._weights = rouge, Meanings(source, encoder), weights
        (self._wanted,), (keywords,), (vectors,) = Meanings(reference, encoder).of_all()
        self._wanted_keywords = vectors[keywords >= 0]

    def __call__(self, extracts: Picks) -> dict[str, Numbers]:
        centres, _, keywords = self._meanings.of(extracts)
        closest = (keywords @ self._wanted_keywords.T).max(1)
        parts = {
            "R_ROUGE": self._rouge(extracts).mean(1),
            "R_kw": closest.sum(1, dtype=float) / max(1, closest.shape[1]),
            "R_seq": (centres @ self._wanted).astype(float),
        }
        return {"reward": np.average(list(parts.values()), 0, self._weights), **parts}
