"""Taking back the changes without which the goal is still met."""

from collections.abc import Callable, Sequence

import numpy as np

from core.attacks.change import Change
from core.attacks.search.state import SearchState
from core.judgment.scores import Scores
from core.text.edits import Edit

Forecast = Callable[[Sequence[Sequence[Edit]]], Scores]
"""What each set of edits to the present text is thought to gain."""

# A change is kept unchecked if undoing it is thought to cost this many times what can be spared.
_SURELY_NEEDED = 1.5
# This many failed checks show that the costlier changes are needed too.
_FAILED_UNDOINGS = 2
# So few changes are cheap to check, whatever the forecast says.
_FEW_CHANGES = 8


def prune(state: SearchState, forecast: Forecast) -> None:
    if state.is_won and len(state.text.changes) > _FEW_CHANGES:
        _undo_the_cheapest(state, forecast)
    while state.is_won and 1 < len(changes := state.text.changes) <= _FEW_CHANGES:
        if not any(_undo_if_needless(state, [change]) for change in changes):
            return


def _undo_the_cheapest(state: SearchState, forecast: Forecast) -> None:
    changes = state.text.changes
    gains = forecast([state.text.edits_undoing([change]) for change in changes])
    costs = dict(zip(changes, (-gains).tolist(), strict=True))
    waiting, most = sorted(changes, key=costs.__getitem__), len(changes)
    failures_left = _FAILED_UNDOINGS
    while waiting and failures_left and len(state.text.changes) > _FEW_CHANGES:
        state.report_changes("Undoing needless changes")
        spare = -state.shortfall
        if costs[waiting[0]] > _SURELY_NEEDED * spare:
            return
        affordable = int((np.cumsum([max(0, costs[c]) for c in waiting]) < spare / 2).sum())
        count = max(1, min(most, affordable))
        if not (was_needless := _undo_if_needless(state, waiting[:count])):
            most, failures_left = count // 2, failures_left - (count == 1)
        if was_needless or count == 1:
            del waiting[:count]


def _undo_if_needless(state: SearchState, changes: Sequence[Change]) -> bool:
    is_needless = bool(state.goal.is_met(state.score([state.text.edits_undoing(changes)]))[0])
    if is_needless:
        state.adopt(state.text.without(changes))
    return is_needless
