"""What each change is believed to gain, learned from a few answers to many changes at once.

It is a Bayesian linear regression: the gain of a bundle is roughly the sum of its changes' gains.
"""

import numpy as np
from numpy.typing import NDArray

from core.judgment.scores import Mask, Scores

# How far the guide may be wrong in the scale of all its estimates, and in any one of them.
_DOUBT_OF_THE_GUIDE, _DOUBT_OF_AN_ESTIMATE = 0.7, 0.7
# Gains do not quite add up, and less so the more a bundle differs from the best one.
_NOISE = 0.25


class Beliefs:
    def __init__(self, estimates: Scores, spreads: Scores) -> None:
        """Each change has the guide's estimate, and a spread that it would have without one."""
        self._estimates = estimates
        self._variances = spreads**2 + (_DOUBT_OF_AN_ESTIMATE * estimates) ** 2
        self._bundles, self._gains = [np.zeros(len(estimates))], [0.0]

    def learn(self, bundle: Mask, gain: float) -> None:
        self._bundles.append(bundle.astype(float))
        self._gains.append(gain)

    def draw(self, rng: np.random.Generator, daring: float) -> Scores:
        """Gains that fit all that was seen. Without `daring`, they are the likeliest ones."""
        chance = rng.normal(size=len(self._estimates)) * np.sqrt(self._variances)
        drawn = (
            self._estimates * (1 + daring * _DOUBT_OF_THE_GUIDE * rng.normal()) + daring * chance
        )
        best = int(np.argmax(self._gains))
        steps = np.delete(np.array(self._bundles) - self._bundles[best], best, 0)
        if not (seen := np.delete(np.array(self._gains) - self._gains[best], best)).any():
            return np.asarray(drawn)
        reach = self._reach(steps)
        overlap = steps @ reach
        # A model's log-odds can be on any scale, so they are brought to that of the beliefs.
        expected = np.diag(overlap) + (steps @ self._estimates) ** 2
        seen *= np.sqrt(expected.sum() / (seen @ seen))
        noise = _NOISE * np.sqrt(np.diag(overlap)) + 1e-9
        surprise = seen - steps @ drawn - daring * noise * rng.normal(size=len(seen))
        return np.asarray(drawn + reach @ np.linalg.solve(overlap + np.diag(noise**2), surprise))

    def _reach(self, steps: NDArray[np.float64]) -> NDArray[np.float64]:
        """The covariance of each change's gain with each step's."""
        shared = _DOUBT_OF_THE_GUIDE**2 * np.outer(self._estimates, steps @ self._estimates)
        return np.asarray(self._variances[:, None] * steps.T + shared)
