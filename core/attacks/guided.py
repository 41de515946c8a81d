"""The fast search: gradients screen every (word, substitute) pair and the model checks a few.

A model without gradients has its passages ranked first, and then the words of the weightiest.
Either way, edits that turn out to be needless are undone at the end.
"""

import math
from bisect import bisect_left
from typing import cast

import numpy as np

from core.attacks.arena import Arena
from core.attacks.greedy import rank, swap_in_turn
from core.judgment.protocol import GradientReading, Scores
from core.text.edits import Span

Swap = tuple[int, str]

_CHECKS_A_ROUND = 6
# A round makes progress if its edits gain at least this share of the pace that the goal needs.
_SLOWEST_PACE = 0.1
# A swap that changes the number of tokens is estimated less well, and moves every later chunk.
_TRUST_IN_A_NEW_LENGTH = 0.2
# A swap that gains less than this share of the best in hand waits, so as not to waste an edit.
_WORTHWHILE = 0.3
# Gradients cost more than checks. They are taken again once the log-odds have moved this far.
_STALE_AFTER = 0.25
_PASSAGES_A_ROUND = 16


def guided_search(arena: Arena, patience: int) -> None:
    if isinstance(arena.reading, GradientReading):
        _follow_gradients(arena, patience or math.inf)
    else:
        _follow_passages(arena)
    if arena.is_won:
        _prune(arena)


class _Candidates:
    """Every plausible swap that has not been checked, in the order of its estimated gain."""

    def __init__(self, arena: Arena, options: dict[int, list[str]]) -> None:
        self._arena, self._words = arena, list(options)
        self._swaps = [(index, word) for index, found in options.items() for word in found]
        self._unchecked = np.ones(len(self._swaps), bool)
        reading, spans = self._reading()
        self._screen = reading.screen(arena.goal.label, spans, list(options.values()))
        self._order: list[int] = []
        self._screened_at = np.inf

    def take(self, count: int) -> list[Swap]:
        """The most promising admissible swaps, each of a different, unedited word."""
        value = float(self._arena.goal.value(self._arena.reading.scores))
        if abs(value - self._screened_at) > _STALE_AFTER:
            self._order = np.argsort(-self._estimates(), kind="stable").tolist()
            self._screened_at = value
        chosen: dict[int, str] = {}
        edited = self._arena.draft.swaps
        for pair in self._order:
            index, word = self._swaps[pair]
            if self._unchecked[pair] and index not in chosen and index not in edited:
                self._unchecked[pair] = False
                if self._arena.fitting(index, [word]):
                    chosen[index] = word
                if len(chosen) == count:
                    break
        return list(chosen.items())

    def _estimates(self) -> Scores:
        self._arena.budget.spend(1)
        trust = np.where(self._screen.keeps_length, 1, _TRUST_IN_A_NEW_LENGTH)
        return self._arena.goal.sign * self._screen.gains(*self._reading()) * trust

    def _reading(self) -> tuple[GradientReading, list[Span]]:
        spans = [self._arena.draft.span(index) for index in self._words]
        return cast(GradientReading, self._arena.reading), spans


def _follow_gradients(arena: Arena, patience: float) -> None:
    options = {
        index: found for index in arena.editable_words() if (found := arena.plausible(index))
    }
    if not options:
        return
    candidates, idle_rounds = _Candidates(arena, options), 0
    in_hand: dict[Swap, float] = {}  # Checked swaps that helped, by their gain.
    while arena.goes_on and idle_rounds < patience:
        swaps = candidates.take(_CHECKS_A_ROUND)
        if not swaps and not in_hand:
            return
        arena.report_edits("Trying substitutes")
        gains = arena.gains(arena.score([dict([swap]) for swap in swaps]))
        in_hand |= {swap: gain for swap, gain in zip(swaps, gains, strict=True) if gain > 0}
        needed_pace = float(arena.goal.shortfall(arena.reading.scores)) / arena.edits_left
        pace = _play(arena, in_hand) if in_hand else 0
        idle_rounds = 0 if pace > _SLOWEST_PACE * needed_pace else idle_rounds + 1


def _play(arena: Arena, in_hand: dict[Swap, float]) -> float:
    """Adopt as many of the best swaps in hand as the goal seems to need. Gives the gain an edit."""
    ranked = sorted(in_hand, key=lambda swap: -in_hand[swap])
    best, needed = in_hand[ranked[0]], float(arena.goal.shortfall(arena.reading.scores))
    together: dict[int, str] = {}
    for index, word in ranked:
        is_full = needed <= 0 or len(together) == arena.edits_left
        if is_full or in_hand[index, word] < _WORTHWHILE * best:
            break
        if index not in together and arena.fitting(index, [word], beside=together):
            together[index] = word
            needed -= in_hand[index, word]
    # Gains need not add up, and were measured on earlier drafts.
    choices = [together, dict(list(together.items())[:1])][: len(together)]
    gain, change = 0.0, {}
    for choice in choices:
        if gain < best and (found := arena.gains(arena.score([choice]))[0]) > gain:
            gain, change = found, choice
    for swap in ranked:
        if swap == ranked[0] or swap[0] in change:
            del in_hand[swap]
    if change:
        arena.adopt(change)
    return gain / max(1, len(change))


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


def _prune(arena: Arena) -> None:
    """Undo each edit, latest first, without which the goal is still met."""
    made = list(arena.draft.swaps)
    for done, index in enumerate(reversed(made)):
        arena.budget.report("Undoing needless edits", done, len(made))
        undo = {index: arena.draft.original(index)}
        if len(arena.draft.swaps) > 1 and arena.goal.is_met(arena.score([undo]))[0]:
            arena.adopt(undo)
