"""Every word swap of a case, ranked by estimates that are renewed only where it matters.

A swap gains by what it takes out and by what it puts in. The first is known for every word once
its passage has been read. The second is much the same anywhere, so it is estimated once a word.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.attacks.change import Change
from core.attacks.search.state import SearchState
from core.judgment.scores import Mask, Scores

# Each round this many swaps have their estimates renewed in place, and this many at one site.
_RENEWED, _RENEWED_A_SITE = 48, 3
# A swap that moves later tokens is harder to estimate, and costs a new reading of all that follows.
_TRUST_IN_SHIFTS = 0.5
# What is left of the trust in a passage's estimates once a check has belied them.
_SHAKEN_TRUST = 0.2


class Candidate(NamedTuple):
    number: int
    gain: float


class Candidates:
    """There are thousands, so they are kept as arrays, and become changes only when chosen."""

    def __init__(self, state: SearchState) -> None:
        assert state.estimator
        self._state, self._estimator = state, state.estimator
        offers = [site.word.substitutes(state.text) for site in state.sites if site.word]
        self._spans = np.array([site.span for site in state.sites], np.intp).reshape(-1, 2)
        self._sites = np.repeat(np.arange(len(offers)), list(map(len, offers)))
        numbers: dict[str, int] = {}
        found = [numbers.setdefault(word, len(numbers)) for words in offers for word in words]
        self._word_of, self._words = np.array(found, np.intp), list(numbers)

        old_lengths = self._estimator.lengths_of(state.reading, self._spans)[self._sites]
        shifts = self._estimator.lengths(self._words)[self._word_of] != old_lengths
        self._trust = np.where(shifts, _TRUST_IN_SHIFTS, 1)
        state.budget.spend(1)
        # What the new word gains for each unit of its passage's weight, which shifts as we go.
        unit_gains = state.goal.sign * self._estimator.unit_gains(state.reading, self._words)
        self._unit_gains = unit_gains[self._word_of]

    def ranked(self) -> list[Candidate]:
        """The swaps of unchanged words that promise most, best first and one a word."""
        state, sign = self._state, self._state.goal.sign
        spans, weights = state.text.places(self._spans), self._weights()
        removal = sign * self._estimator.removal_gains(state.reading, spans)[self._sites]
        trust = self._trust * ~state.text.claimed[self._spans[self._sites, 0]]
        gains, is_promising = np.zeros(len(trust)), True
        while is_promising and not (trust * gains > 0).any():
            promise = trust * (removal + weights * self._unit_gains)
            # A rough estimate may be wrong in sign, so the best are renewed even if none gains.
            best = self._best(promise, trust * weights > 0, _RENEWED_A_SITE)[:_RENEWED]
            if not len(best):
                break
            is_promising = promise[best[-1]] > 0
            state.budget.spend(1)
            words = [self._words[word] for word in self._word_of[best]]
            gains[best] = sign * self._estimator.gains(
                state.reading, spans[self._sites[best]], words
            )
            self._unit_gains[best] = (gains - removal)[best] / weights[best].clip(min=1e-30)
            trust[best] *= gains[best] > 0
        gains *= trust
        return [Candidate(n, gains[n]) for n in self._best(gains, gains > 0, 1).tolist()]

    def offered(self, candidate: Candidate) -> list[Change]:
        """Its change, if that passes the cheap tests."""
        site, word = self._sites[candidate.number], self._words[self._word_of[candidate.number]]
        changes = self._state.offered(self._state.sites[site])
        return [change for change in changes if change.edits[0].replacement == word]

    def close(self, candidate: Candidate) -> None:
        self._trust[candidate.number] = 0

    def blame(self, failed: Candidate) -> None:
        """Where the head responds unevenly to a passage, all its estimates mislead alike."""
        weights = self._weights()
        self._trust[weights == weights[failed.number]] *= _SHAKEN_TRUST
        self.close(failed)

    def _weights(self) -> Scores:
        spans = self._state.text.places(self._spans)
        return self._estimator.weights(self._state.reading, spans)[self._sites]

    def _best(self, gains: Scores, among: Mask, most_a_site: int) -> NDArray[np.intp]:
        order = np.flatnonzero(among)[np.argsort(-gains[among], kind="stable")]
        by_site = np.argsort(self._sites[order], kind="stable")
        sites = self._sites[order][by_site]
        ranks = np.arange(len(sites)) - sites.searchsorted(sites)
        return order[np.sort(by_site[ranks < most_a_site])]
