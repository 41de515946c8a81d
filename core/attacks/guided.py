"""The fast search: gradients screen every (word, substitute) pair and the model checks a few.

A model without gradients has its passages ranked first, and then the words of the weightiest.
Either way, edits that turn out to be needless are undone at the end.
"""

from bisect import bisect_left
from typing import cast

import numpy as np

from core.attacks.arena import Arena
from core.attacks.draft import Swaps
from core.attacks.greedy import rank, swap_in_turn
from core.judgment.protocol import GradientReading, Mask, Scores

# A swap that changes the number of tokens is estimated less well, and moves every later chunk.
_TRUST_IN_A_NEW_LENGTH = 0.3
# A swap that gains less than this share of its round's best would waste an edit.
_WORTHWHILE = 0.3
_PASSAGES_A_ROUND = 16
_CHECKS = 6
_PATIENCE = 8


def guided_search(arena: Arena) -> None:
    if isinstance(arena.reading, GradientReading):
        _follow_gradients(arena)
    else:
        _follow_passages(arena)
    if arena.is_won:
        prune(arena)


class _Pairs:
    """Every plausible (word, substitute) pair, and which are still worth a check."""

    def __init__(self, arena: Arena) -> None:
        self._arena = arena
        options = {i: found for i in arena.editable_words() if (found := arena.plausible(i))}
        self.words, self.options = list(options), list(options.values())
        self._word = np.repeat(self.words, [len(found) for found in self.options])
        self._substitute = [substitute for found in self.options for substitute in found]
        self._open: Mask = np.ones(len(self._substitute), bool)

    def swap(self, pair: int) -> Swaps:
        return {int(self._word[pair]): self._substitute[pair]}

    def shortlist(self, estimates: Scores, count: int) -> list[int]:
        """The most promising admissible pairs, each of a different, unedited word."""
        self._open &= ~np.isin(self._word, list(self._arena.draft.swaps))
        chosen: dict[int, int] = {}
        for pair in np.argsort(-estimates, kind="stable").tolist():
            index = int(self._word[pair])
            if self._open[pair] and index not in chosen:
                if self._arena.fitting(index, [self._substitute[pair]]):
                    chosen[index] = pair
                else:
                    self._open[pair] = False
                if len(chosen) == count:
                    break
        return list(chosen.values())

    def close(self, pairs: list[int]) -> None:
        self._open[pairs] = False


def _follow_gradients(arena: Arena) -> None:
    pairs = _Pairs(arena)
    if not pairs.words:
        return
    spans = [arena.draft.span(index) for index in pairs.words]
    screen = cast(GradientReading, arena.reading).screen(arena.goal.label, spans, pairs.options)
    trust = np.where(screen.keeps_length, 1, _TRUST_IN_A_NEW_LENGTH)
    idle_rounds = 0
    while arena.goes_on and idle_rounds < _PATIENCE:
        if idle_rounds == 0:
            arena.budget.spend(1)
            spans = [arena.draft.span(index) for index in pairs.words]
            gains = screen.gains(cast(GradientReading, arena.reading), spans)
            estimates = arena.goal.sign * gains * trust
        arena.report_edits("Trying substitutes")
        shortlist = pairs.shortlist(estimates, _CHECKS)
        if not shortlist:
            return
        pairs.close(shortlist)
        idle_rounds = (
            0 if _take_best(arena, [pairs.swap(p) for p in shortlist]) else idle_rounds + 1
        )


def _take_best(arena: Arena, swaps: list[Swaps]) -> bool:
    """Check each swap alone, and adopt as many of the helpful ones as the goal seems to need."""
    scores = arena.score(swaps)
    gains = arena.gains(scores)
    order = np.argsort(-gains, kind="stable")
    best = order[0]
    if gains[best] <= 0:
        return False
    helpful = order[gains[order] >= _WORTHWHILE * gains[best]]
    needed = 1 + np.cumsum(gains[helpful]).searchsorted(arena.goal.shortfall(arena.reading.scores))
    taken = helpful[: min(needed, arena.edits_left)]
    together = {index: word for place in taken for index, word in swaps[place].items()}
    if len(together) > 1 and arena.gains(arena.score([together]))[0] > gains[best]:
        arena.adopt(together)
    else:
        arena.adopt(swaps[best])
    return True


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


def prune(arena: Arena) -> None:
    """Undo each edit, latest first, without which the goal is still met."""
    made = list(arena.draft.swaps)
    for done, index in enumerate(reversed(made)):
        arena.budget.report("Undoing needless edits", done, len(made))
        undo = {index: arena.draft.original(index)}
        if len(arena.draft.swaps) > 1 and arena.goal.is_met(arena.score([undo]))[0]:
            arena.adopt(undo)
