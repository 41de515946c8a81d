"""A search among thousands of word swaps, which the model checks several at a time.

A model without gradients has its passages ranked first, and then the words of the weightiest.
"""

import math
from bisect import bisect_left

import numpy as np

from core.attacks.change import Change
from core.attacks.search.candidates import Candidates
from core.attacks.search.greedy import change_in_turn, rank
from core.attacks.search.state import SearchState

# Estimates run low, and rise as the goal nears: a round aims at this share of what is missing.
_AIM = 0.6
# A round that cannot reach its aim spends this share of the swaps that are left, or this many.
_SHARE_A_ROUND, _SWAPS_A_ROUND = 0.5, 16
# A swap that promises less than this share of the round's best waits, so as not to waste a change.
_WORTHWHILE = 0.3
# Even so, a round adds this share of the swaps already made, which keeps the rounds few.
_GROWTH = 0.8
# Estimates are made again after this many swaps.
_STALE_AFTER = 4
_PASSAGES_A_ROUND = 16


def follow_estimates(state: SearchState, patience: int) -> None:
    candidates = Candidates(state)
    failures, estimated_at, most = 0, 0, math.inf
    while state.goes_on and failures < (patience or math.inf):
        state.report_changes("Trying changes")
        if not (swaps := _choose(state, candidates, most)):
            break
        if state.adopt_if_better(state.text.with_changes(swaps)):
            failures, most = 0, max(2 * most, _SWAPS_A_ROUND)
        else:
            failures += 1
            if not candidates.blame_shifts(swaps):
                most = max(1, len(swaps) // 2)
                if len(swaps) == 1:
                    candidates.blame_passage(*swaps)
                    most = _SWAPS_A_ROUND
        if len(state.text.changes) >= estimated_at + _STALE_AFTER:
            candidates.outdate()
            estimated_at = len(state.text.changes)


def _choose(state: SearchState, candidates: Candidates, most: float) -> list[Change]:
    """As many of the best admissible swaps as the goal seems to need."""
    needed = _AIM * state.shortfall
    most = min(most, state.changes_left, max(_SWAPS_A_ROUND, _SHARE_A_ROUND * state.changes_left))
    chosen: dict[int, Change] = {}
    least = 0.0
    for swap, gain in candidates.ranked():
        if gain < least and len(chosen) >= _GROWTH * len(state.text.changes):
            break
        if (start := swap.edits[0].start) in chosen:
            continue
        if not state.allowed([swap], state.text.with_changes(list(chosen.values()))):
            candidates.close(swap)
            continue
        chosen[start] = swap
        needed, least = needed - gain, max(least, _WORTHWHILE * gain)
        if needed <= 0 or len(chosen) >= most:
            break
    return list(chosen.values())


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
