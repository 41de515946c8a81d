"""The fast search: every swap is estimated, and the model checks the best, several at a time.

A model without gradients has its passages ranked first, and then the words of the weightiest.
Either way, edits that turn out to be needless are undone at the end.
"""

import math
from bisect import bisect_left
from typing import cast

import numpy as np

from core.attacks.search.candidates import Candidates
from core.attacks.search.greedy import rank, swap_in_turn
from core.attacks.search.state import Arena
from core.judgment.protocol import GradientReading, Screen

# Estimates run low, and rise as the goal nears: a round aims at this share of what is missing.
_AIM = 0.6
# A round that cannot reach its aim spends this share of the edits that are left, or this many.
_SHARE_A_ROUND, _EDITS_A_ROUND = 0.5, 16
# A swap that promises less than this share of the round's best waits, so as not to waste an edit.
_WORTHWHILE = 0.3
# Even so, a round adds this share of the edits already made, which keeps the rounds few.
_GROWTH = 0.8
# Estimates are made again after this many edits.
_STALE_AFTER = 4
# An edit is kept unchecked if undoing it is estimated to cost this many times what can be spared.
_SURELY_NEEDED = 1.5
# Where estimates order the edits, this many failed checks show that the rest are needed too.
_FAILED_UNDOINGS = 2
# So few edits are cheap to check, whatever the estimates say.
_FEW_EDITS = 4
_PASSAGES_A_ROUND = 16


def guided_search(arena: Arena, screen: Screen | None, patience: int) -> None:
    if screen:
        screen.aim(arena.goal.label)
        _follow_estimates(arena, screen, patience or math.inf)
    else:
        _follow_passages(arena)
    if arena.is_won:
        _prune(arena, screen)
        _check_each_of_a_few(arena)


def _follow_estimates(arena: Arena, screen: Screen, patience: float) -> None:
    candidates = Candidates(arena, screen)
    failures, estimated_at, most = 0, 0, math.inf
    while arena.goes_on and failures < patience:
        arena.report_edits("Trying substitutes")
        change = _choose(arena, candidates, most)
        if not change:
            break
        if arena.adopt_if_better(change):
            failures, most = 0, max(2 * most, _EDITS_A_ROUND)
        else:
            failures += 1
            if not candidates.blame_shifts(change):
                most = max(1, len(change) // 2)
                if len(change) == 1:
                    candidates.blame_passage(*change.items())
                    most = _EDITS_A_ROUND
        if len(arena.draft.swaps) >= estimated_at + _STALE_AFTER:
            candidates.outdate()
            estimated_at = len(arena.draft.swaps)


def _choose(arena: Arena, candidates: Candidates, most: float) -> dict[int, str]:
    """As many of the best admissible swaps as the goal seems to need."""
    needed = _AIM * float(arena.goal.shortfall(arena.reading.scores))
    most = min(most, arena.edits_left, max(_EDITS_A_ROUND, _SHARE_A_ROUND * arena.edits_left))
    change: dict[int, str] = {}
    least = 0.0
    for (index, word), gain in candidates.ranked():
        if gain < least and len(change) >= _GROWTH * len(arena.draft.swaps):
            break
        if index in change:
            continue
        if not arena.fitting(index, [word], beside=change):
            candidates.close((index, word))
            continue
        change[index] = word
        needed, least = needed - gain, max(least, _WORTHWHILE * gain)
        if needed <= 0 or len(change) >= most:
            break
    return change


def _follow_passages(arena: Arena) -> None:
    passages, words = arena.reading.passages, arena.editable_words()
    starts = [arena.draft.span(index).start for index in words]
    arena.budget.spend(len(passages))
    gains = arena.gains(arena.reading.score_edits([[span.to("")] for span in passages]))
    ranked = [passages[place] for place in np.argsort(-gains, kind="stable")]
    for first in range(0, len(ranked), _PASSAGES_A_ROUND):
        if not arena.goes_on:
            return
        inside = {
            index
            for start, end in ranked[first : first + _PASSAGES_A_ROUND]
            for index in words[bisect_left(starts, start) : bisect_left(starts, end)]
        }
        swap_in_turn(arena, rank(arena, sorted(inside - set(arena.draft.swaps)), "deletion"))


def _prune(arena: Arena, screen: Screen | None) -> None:
    """Undo the edits without which the goal is still met, the likeliest first."""
    costs = _costs_of_undoing(arena, screen)
    waiting, most = sorted(costs, key=costs.__getitem__), len(costs) if screen else 1
    failures_left = _FAILED_UNDOINGS if screen else math.inf
    while waiting and failures_left and len(arena.draft.swaps) > 1:
        arena.report_edits("Undoing needless edits")
        spare = -arena.goal.shortfall(arena.reading.scores)
        if costs[waiting[0]] > _SURELY_NEEDED * spare:
            return
        affordable = int((np.cumsum([max(0, costs[i]) for i in waiting]) < spare / 2).sum())
        count = max(1, min(most, affordable))
        undo = {index: arena.draft.original(index) for index in waiting[:count]}
        if is_needless := arena.goal.is_met(arena.score([undo]))[0]:
            arena.adopt(undo)
        else:
            most, failures_left = count // 2, failures_left - (count == 1)
        if is_needless or count == 1:
            del waiting[:count]


def _check_each_of_a_few(arena: Arena) -> None:
    while 1 < len(arena.draft.swaps) <= _FEW_EDITS:
        undoings = [{index: arena.draft.original(index)} for index in arena.draft.swaps]
        if not (is_needless := arena.goal.is_met(arena.score(undoings))).any():
            return
        arena.adopt(undoings[is_needless.argmax()])


def _costs_of_undoing(arena: Arena, screen: Screen | None) -> dict[int, float]:
    draft = arena.draft
    edited = list(reversed(list(draft.swaps)))
    if not screen or len(edited) == 1:
        return dict.fromkeys(edited, 0)
    arena.budget.spend(1)
    spans, originals = [draft.span(i) for i in edited], [draft.original(i) for i in edited]
    gains = screen.gains(cast(GradientReading, arena.reading), spans, originals)
    return dict(zip(edited, -arena.goal.sign * gains, strict=True))
