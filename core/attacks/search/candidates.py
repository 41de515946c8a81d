"""Every plausible swap of a case, ranked by estimates that are renewed only where it matters."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.attacks.change import Change
from core.attacks.search.state import SearchState
from core.judgment.protocol import Scores

# Estimates are renewed for this many of the best swaps at a time.
_RENEWED = 64
# What is left of the trust in a kind of swap once a check has belied its estimates.
_SHAKEN_TRUST = 0.2


class Candidates:
    def __init__(self, state: SearchState) -> None:
        assert state.screen
        self._state, self._screen = state, state.screen
        offers = [state.offered(site) for site in state.sites]
        self._swaps = [swap for swaps in offers for swap in swaps]
        self._words = [swap.edits[0].replacement for swap in self._swaps]
        self._site_spans = np.array([site.span for site in state.sites], np.intp).reshape(-1, 2)
        self._sites = np.repeat(np.arange(len(offers)), list(map(len, offers)))
        self._trust = np.ones(len(self._swaps))
        # Gains are kept for each unit of weight, so they follow the model's shifting attention.
        self._unit_gains = np.zeros(len(self._swaps))
        self._is_current = np.zeros(len(self._swaps), bool)
        spans = self._site_spans[self._sites]
        self._shifts = ~self._screen.keeps_length(state.reading, spans, self._words)
        self._survey(self._screen.salience(state.reading, spans))

    def ranked(self) -> Iterator[tuple[Change, float]]:
        """The swaps of unedited words that promise a gain, best first."""
        weights = self._weights()
        worth = weights * self._trust
        usable = (worth > 0) & ~self._state.text.claimed[self._site_spans[self._sites, 0]]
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

    def close(self, swap: Change) -> None:
        self._trust[self._place(swap)] = 0

    def blame_shifts(self, failed: Sequence[Change]) -> bool:
        """Whether swaps that move later tokens were in it, and not blamed before."""
        if is_to_blame := any(self._shifts[self._place(swap)] for swap in failed):
            self._trust[self._shifts] *= _SHAKEN_TRUST
            self._shifts[:] = False
        return is_to_blame

    def blame_passage(self, failed: Change) -> None:
        """Where the head responds unevenly to a passage, all its estimates mislead alike."""
        weights = self._weights()
        self._trust[weights == weights[self._place(failed)]] *= _SHAKEN_TRUST
        self.close(failed)

    def outdate(self) -> None:
        self._is_current[:] = False

    def _place(self, swap: Change) -> int:
        site = self._site_spans[:, 0].searchsorted(swap.edits[0].start)
        return self._swaps.index(swap, int(self._sites.searchsorted(site)))

    def _survey(self, salience: Scores) -> None:
        """A substitute does much the same anywhere, so it is tried once, where most is at stake."""
        kinds = [word.lower() for word in self._words]
        sample: dict[str, int] = {}
        for place in np.argsort(-salience, kind="stable").tolist():
            sample.setdefault(kinds[place], place)
        self._estimate(np.array(list(sample.values()), int), self._weights())
        self._unit_gains = self._unit_gains[[sample[kind] for kind in kinds]]

    def _weights(self) -> Scores:
        spans = self._state.text.places(self._site_spans)
        return self._screen.weights(self._state.reading, spans)[self._sites]

    def _estimate(self, places: NDArray[np.intp], weights: Scores) -> None:
        if len(places):
            state, words = self._state, [self._words[place] for place in places.tolist()]
            state.budget.spend(1)
            spans = state.text.places(self._site_spans[self._sites[places]])
            gains = state.goal.sign * self._screen.gains(state.reading, spans, words)
            self._unit_gains[places] = gains / weights[places].clip(min=1e-30)
            self._is_current[places] = True
