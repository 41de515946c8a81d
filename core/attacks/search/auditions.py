"""A search among changes of every size, which measures each before it is made.

An estimate is linear, so it tells which large change is promising but not what it will gain: one
that breaks a formula can gain thirty times its estimate. Estimates therefore only set the order in
which changes are measured.
"""

from collections.abc import Iterator, Sequence
from itertools import chain, islice

import numpy as np

from core.attacks.change import Change
from core.attacks.search.state import SearchState
from core.text.edits import Edit

_CHANGES_A_BATCH = 6
# A change that gains this share of what is missing is made at once, and the rest measured anew.
_DECISIVE = 0.25
# The search ends when a sweep gains less than this share of what is missing.
_PROGRESS = 0.08
# A smaller gain than this share of the sweep's best is not worth a change.
_WORTHWHILE = 0.02
_RECONSIDERED, _RIVALS = 4, 10


def audition_changes(state: SearchState, patience: int) -> None:
    pool = [change for site in state.sites for change in state.offered(site)]
    measured: dict[Change, float] = {}
    while state.goes_on:
        missing = state.shortfall
        waiting = _in_order(state, list(filter(state.text.admits, pool)), measured)
        allowed = (change for change in waiting if state.allowed([change]))
        # Without estimates the order says little, so every change is measured.
        limit = patience * _CHANGES_A_BATCH if patience and state.screen else None
        gains = _sweep(state, islice(allowed, limit))
        _make_the_best(state, gains)
        is_new_ground = missing - state.shortfall >= _DECISIVE * missing
        measured = {} if is_new_ground else measured | gains
        enough = missing * (1 - _PROGRESS) if patience else missing
        if state.shortfall >= enough:
            _try_rivals(state, pool)
        if state.shortfall >= enough:
            return


def _try_rivals(state: SearchState, pool: Sequence[Change]) -> None:
    """The first changes were made before all had been measured, and shut out others."""
    for made in state.text.changes[:_RECONSIDERED]:
        rest = state.text.without([made])
        rivals = (c for c in pool if c != made and c.excludes(made) and rest.admits(c))
        allowed = (change for change in rivals if state.allowed([change], rest))
        largest = sorted(allowed, key=lambda change: -_size(change.edits))[:_RIVALS]
        if state.is_won or not (texts := [rest.with_changes([change]) for change in largest]):
            continue
        gains = state.probe([[state.text.edit_to(text)] for text in texts])
        if gains.max() > 0:
            state.adopt_if_better(texts[gains.argmax()])


def _size(edits: Sequence[Edit]) -> int:
    return sum(max(edit.end - edit.start, len(edit.replacement)) for edit in edits)


def _in_order(state: SearchState, changes: list[Change], measured: dict[Change, float]) -> list[Change]:
    """Those that gained before, then new ones, then those that did not."""
    known = sorted((c for c in changes if c in measured), key=lambda change: -measured[change])
    new = [change for change in changes if change not in measured]
    variants = [state.text.edits_for([change]) for change in new]
    stakes = np.array(list(map(_size, variants)), float)
    orders = [np.argsort(-stakes, kind="stable")]
    if state.screen and new:
        # Where the model is all but certain an estimate can miss altogether, so the largest
        # changes to the weightiest passages take turns with the best estimates.
        stakes *= state.weights(variants)
        orders = [np.argsort(-x, kind="stable") for x in (state.estimate(variants), stakes)]
    in_turn = dict.fromkeys(chain(*zip(*(order.tolist() for order in orders), strict=True)))
    gaining = sum(measured[change] > 0 for change in known)
    return [*known[:gaining], *(new[place] for place in in_turn), *known[gaining:]]


def _sweep(state: SearchState, waiting: Iterator[Change]) -> dict[Change, float]:
    """Each change's gain, as far as the first batch with a decisive one."""
    gains: dict[Change, float] = {}
    while batch := list(islice(waiting, _CHANGES_A_BATCH)):
        state.report_changes("Trying changes")
        found = state.probe([state.text.edits_for([change]) for change in batch])
        gains.update(zip(batch, found.tolist(), strict=True))
        if found.max() >= _DECISIVE * state.shortfall:
            break
    return gains


def _make_the_best(state: SearchState, gains: dict[Change, float]) -> None:
    """Changes that gain one by one may not gain together, so fewer are tried until they do."""
    ranked = sorted((c for c in gains if gains[c] > 0), key=lambda change: -gains[change])
    while ranked:
        chosen = _enough(state, ranked, gains)
        while len(chosen) > 1 and not state.adopt_if_better(state.text.with_changes(chosen)):
            chosen = chosen[: len(chosen) // 2]
        if len(chosen) > 1 or (chosen and state.adopt_if_better(state.text.with_changes(chosen))):
            return
        if gains[ranked.pop(0)] < _PROGRESS * state.shortfall:
            return


def _enough(state: SearchState, ranked: Sequence[Change], gains: dict[Change, float]) -> list[Change]:
    chosen: list[Change] = []
    needed, best = state.shortfall, gains[ranked[0]]
    most = 1 if best >= _DECISIVE * needed else state.changes_left
    for change in ranked:
        if needed <= 0 or len(chosen) == most or gains[change] < _WORTHWHILE * best:
            break
        if (text := state.text.with_changes(chosen)).admits(change) and state.allowed([change], text):
            chosen.append(change)
            needed -= gains[change]
    return chosen
