"""A search among thousands of word swaps, which the model checks several at a time.

A model without gradients has its passages ranked first, and then the words of the weightiest.
"""

import math
from bisect import bisect_left

import numpy as np

from core.attacks.change import Change
from core.attacks.search.candidates import Candidate, Candidates
from core.attacks.search.greedy import change_in_turn, rank
from core.attacks.search.state import SearchState

# Estimates run low near certainty. A round allows for that by the last one's ratio, up to this.
_MOST_BOOST = 3
# A round that cannot reach its aim spends this share of the swaps that are left, or this many.
_SHARE_A_ROUND, _SWAPS_A_ROUND = 0.5, 16
# A swap that promises less than this share of the round's best waits, so as not to waste a change.
_WORTHWHILE = 0.4
# Even so, a round adds this share of the swaps already made, which keeps the rounds few.
_GROWTH = 0.6
_PASSAGES_A_ROUND = 16


def follow_estimates(state: SearchState, patience: int) -> None:
    candidates = Candidates(state)
    failures, most, boost = 0, math.inf, 1.0
    while state.goes_on and failures < (patience or math.inf):
        state.report_changes("Trying changes")
        if not (ranked := candidates.ranked()):
            return
        missing = state.shortfall
        chosen = _choose(state, candidates, ranked, missing / boost, most)
        if not chosen:
            continue
        if state.adopt_if_better(state.text.with_changes(list(chosen.values()))):
            ratio = (missing - state.shortfall) / sum(candidate.gain for candidate in chosen)
            failures, most, boost = 0, math.inf, min(max(ratio, 1), _MOST_BOOST)
        elif len(chosen) > 1:
            failures, most = failures + 1, len(chosen) // 2
        else:
            failures, most = failures + 1, math.inf
            candidates.blame(*chosen)


def _choose(
    state: SearchState, candidates: Candidates, ranked: list[Candidate], needed: float, most: float
) -> dict[Candidate, Change]:
    """As many of the best admissible swaps as the goal seems to need."""
    most = min(most, state.changes_left, max(_SWAPS_A_ROUND, _SHARE_A_ROUND * state.changes_left))
    chosen: dict[Candidate, Change] = {}
    least = 0.0
    for candidate in ranked:
        if candidate.gain < least and len(chosen) >= _GROWTH * len(state.text.changes):
            break
        beside = state.text.with_changes(list(chosen.values()))
        if not (allowed := state.allowed(candidates.offered(candidate), beside)):
            candidates.close(candidate)
            continue
        chosen[candidate] = allowed[0]
        needed, least = needed - candidate.gain, max(least, _WORTHWHILE * candidate.gain)
        if needed <= 0 or len(chosen) >= most:
            break
    return chosen


def follow_passages(state: SearchState) -> None:
    passages, starts = state.reading.passages, [site.span.start for site in state.sites]
    gains = state.gains(state.score([[span.to("")] for span in passages]))
    ranked = [passages[place] for place in np.argsort(-gains, kind="stable")]
    for first in range(0, len(ranked), _PASSAGES_A_ROUND):
        if not state.goes_on:
            return
        inside = {
            place
            for start, end in ranked[first : first + _PASSAGES_A_ROUND]
            for place in range(bisect_left(starts, start), bisect_left(starts, end))
        }
        sites = [state.sites[p] for p in sorted(inside) if not state.text.claimed[starts[p]]]
        change_in_turn(state, rank(state, sites, "deletion"))
