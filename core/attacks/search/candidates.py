"""Every plausible swap of a case, ranked by estimates that are renewed only where it matters."""

from collections.abc import Iterable, Iterator
from typing import cast

import numpy as np
from numpy.typing import NDArray

from core.attacks.perturbed import Swaps
from core.attacks.search.state import Arena
from core.judgment.protocol import GradientReading, Scores, Screen
from core.text.edits import Span

Swap = tuple[int, str]

# Estimates are renewed for this many of the best swaps at a time.
_RENEWED = 64
# What is left of the trust in a kind of swap once a check has belied its estimates.
_SHAKEN_TRUST = 0.2


class Candidates:
    def __init__(self, arena: Arena, screen: Screen) -> None:
        self._arena, self._screen = arena, screen
        self._swaps = [(i, word) for i in arena.editable_words() for word in arena.plausible(i)]
        self._places = {swap: place for place, swap in enumerate(self._swaps)}
        self._words = np.array([index for index, _ in self._swaps], int)
        self._trust = np.ones(len(self._swaps))
        # Gains are kept for each unit of weight, so they follow the model's shifting attention.
        self._unit_gains = np.zeros(len(self._swaps))
        self._is_current = np.zeros(len(self._swaps), bool)
        spans, substitutes = self._pairs(range(len(self._swaps)))
        self._shifts = ~screen.keeps_length(self._reading, spans, substitutes)
        self._survey(screen.salience(self._reading, spans))

    def ranked(self) -> Iterator[tuple[Swap, float]]:
        """The swaps of unedited words that promise a gain, best first."""
        weights = self._weights()
        worth = weights * self._trust
        usable = (worth > 0) & ~np.isin(self._words, list(self._arena.draft.swaps))
        while usable.any():
            waiting = np.flatnonzero(usable)
            best = waiting[np.argsort(-(worth * self._unit_gains)[waiting], kind="stable")]
            best = best[:_RENEWED]
            self._estimate(best[~self._is_current[best]], weights)
            gains = worth[best] * self._unit_gains[best]
            usable[best] = False
            # One that has fallen behind the next batch's best waits for that batch.
            bar = min((worth * self._unit_gains)[usable].max(initial=0), gains.max())
            usable[best[(gains > 0) & (gains < bar)]] = True
            for rank in np.argsort(-gains, kind="stable"):
                if gains[rank] > 0 and gains[rank] >= bar:
                    yield self._swaps[best[rank]], float(gains[rank])

    def close(self, swap: Swap) -> None:
        self._trust[self._places[swap]] = 0

    def blame_shifts(self, failed: Swaps) -> bool:
        """Whether swaps that move later tokens were in it, and not blamed before."""
        if is_to_blame := any(self._shifts[self._places[swap]] for swap in failed.items()):
            self._trust[self._shifts] *= _SHAKEN_TRUST
            self._shifts[:] = False
        return is_to_blame

    def blame_passage(self, failed: Swap) -> None:
        """Where the head responds unevenly to a passage, all its estimates mislead alike."""
        weights = self._weights()
        self._trust[weights == weights[self._places[failed]]] *= _SHAKEN_TRUST
        self.close(failed)

    def outdate(self) -> None:
        self._is_current[:] = False

    @property
    def _reading(self) -> GradientReading:
        return cast(GradientReading, self._arena.reading)

    def _survey(self, salience: Scores) -> None:
        """A substitute does much the same anywhere, so it is tried once, where most is at stake."""
        kinds = [word.lower() for _, word in self._swaps]
        sample: dict[str, int] = {}
        for place in np.argsort(-salience, kind="stable").tolist():
            sample.setdefault(kinds[place], place)
        self._estimate(np.array(list(sample.values()), int), self._weights())
        self._unit_gains = self._unit_gains[[sample[kind] for kind in kinds]]

    def _weights(self) -> Scores:
        words, of_swap = np.unique(self._words, return_inverse=True)
        spans = [self._arena.draft.span(index) for index in words.tolist()]
        return self._screen.weights(self._reading, spans)[of_swap]

    def _pairs(self, places: Iterable[int]) -> tuple[list[Span], list[str]]:
        swaps = [self._swaps[place] for place in places]
        return [self._arena.draft.span(index) for index, _ in swaps], [word for _, word in swaps]

    def _estimate(self, places: NDArray[np.intp], weights: Scores) -> None:
        if len(places):
            self._arena.budget.spend(1)
            gains = self._arena.goal.sign * self._screen.gains(self._reading, *self._pairs(places))
            self._unit_gains[places] = gains / weights[places].clip(min=1e-30)
            self._is_current[places] = True
