"""Agreement between annotators, and a success rate that only valid examples count towards."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from typing import Literal

import krippendorff
import numpy as np

from core.estimate import Estimate

_DRAWS = 50_000


def alpha(
    units: Iterable[Sequence[Hashable]],
    values: Sequence[Hashable],
    level: Literal["nominal", "ordinal"],
) -> float | None:
    """Krippendorff's. None without two ratings of some item, or if every rating is the same."""
    alike = Counter(tuple(unit) for unit in units if len(unit) > 1)
    distinct = np.array([[unit.count(value) for value in values] for unit in alike])
    counts = distinct.repeat(list(alike.values()), 0)
    if np.count_nonzero(counts.sum(0)) < 2:
        return None
    domain = list(range(len(values)))
    return float(
        krippendorff.alpha(value_counts=counts, value_domain=domain, level_of_measurement=level)
    )


def product_of_shares(*shares: tuple[int, int]) -> Estimate | None:
    """Each is hits and trials. The interval is of the product of their Jeffreys posteriors."""
    if not all(trials for _, trials in shares):
        return None
    rng = np.random.default_rng(0)
    draws = np.prod([rng.beta(k + 0.5, n - k + 0.5, _DRAWS) for k, n in shares], 0)
    value = float(np.prod([hits / trials for hits, trials in shares]))
    low, high = np.percentile(draws, [2.5, 97.5])
    return Estimate(value=value, low=min(low, value), high=max(high, value))
