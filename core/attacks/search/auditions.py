"""A search among changes of every size, which measures each before it is made.

An estimate is linear, so it tells which large change is promising but not what it will gain: one
that breaks a formula can gain thirty times its estimate. Estimates therefore only set the order in
which changes are measured.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import chain, islice

import numpy as np

from core.attacks.change import Change
from core.attacks.perturbed import PerturbedText
from core.attacks.search.state import SearchState
from core.text.edits import Edit

Gains = dict[Change, float]

_CHANGES_A_BATCH = 6
# A sweep measures as many batches as the patience allows, and the search this many sweeps' worth.
_FULL_SWEEPS = 2.5
# A change that gains this share of what is missing is made at once, and the rest measured anew.
_DECISIVE = 0.25
# The search ends when a sweep gains less than this share of what is missing.
_PROGRESS = 0.08
# A smaller gain than this share of the sweep's best is not worth a change.
_WORTHWHILE = 0.02
_RIVALS = 18
# A change throughout has many edits, of which few are in any one passage.
_EDITS_SIZED = 3


class Auditions:
    def __init__(self, state: SearchState, patience: int) -> None:
        self._state = state
        self._pool = [change for site in state.sites for change in state.offered(site)]
        self._progress = _PROGRESS if patience else 0
        # Without estimates the order says little, so every change is measured.
        self._sweep_size = patience * _CHANGES_A_BATCH if patience and state.estimator else math.inf
        self._measures_left = _FULL_SWEEPS * self._sweep_size

    def run(self) -> None:
        state, earlier = self._state, Gains()
        while state.goes_on and self._measures_left > 0:
            missing = state.shortfall
            gains = self._sweep(self._in_order(earlier))
            self._make_the_best(gains)
            earlier = {} if missing - state.shortfall >= _DECISIVE * missing else earlier | gains
            if missing - state.shortfall <= self._progress * missing:
                self._try_rivals()
            if missing - state.shortfall <= self._progress * missing:
                return

    def _in_order(self, earlier: Gains) -> list[Change]:
        """Those that gained earlier, then new ones, then those that did not."""
        state, changes = self._state, list(filter(self._state.text.admits, self._pool))
        known = sorted((c for c in changes if c in earlier), key=lambda change: -earlier[change])
        new = [change for change in changes if change not in earlier]
        variants = [state.text.edits_for([change]) for change in new]
        merits = [np.array(list(map(_size, variants)), float)]
        if state.estimator and new:
            # Where the model is all but certain an estimate can miss altogether, so the largest
            # changes to the weightiest passages take turns with the best estimates.
            merits = [state.estimate(variants), merits[0] * state.weights(variants)]
        orders = (np.argsort(-merit, kind="stable").tolist() for merit in merits)
        in_turn = dict.fromkeys(chain(*zip(*orders, strict=True)))
        gaining = sum(earlier[change] > 0 for change in known)
        return [*known[:gaining], *(new[place] for place in in_turn), *known[gaining:]]

    def _sweep(self, changes: Iterable[Change]) -> Gains:
        """Each change's gain, as far as the first batch with a decisive one."""
        state, gains = self._state, Gains()
        waiting = (change for change in changes if state.allowed([change]))
        while len(gains) < self._sweep_size and self._measures_left > 0:
            if not (batch := list(islice(waiting, _CHANGES_A_BATCH))):
                break
            found = self._measure([state.text.edits_for([change]) for change in batch])
            gains.update(zip(batch, found, strict=True))
            if max(found) >= _DECISIVE * state.shortfall:
                break
        return gains

    def _make_the_best(self, gains: Gains) -> None:
        """Changes that gain one by one may not gain together, so fewer are tried until they do."""
        state = self._state
        ranked = sorted((c for c in gains if gains[c] > 0), key=lambda change: -gains[change])
        while ranked:
            chosen = self._enough(ranked, gains)
            while chosen:
                if state.adopt_if_better(state.text.with_changes(chosen)):
                    return
                del chosen[len(chosen) // 2 :]
            if gains[ranked.pop(0)] < _PROGRESS * state.shortfall:
                return

    def _enough(self, ranked: Sequence[Change], gains: Gains) -> list[Change]:
        state, chosen = self._state, list[Change]()
        text, needed, best = state.text, state.shortfall, gains[ranked[0]]
        most = 1 if best >= _DECISIVE * needed else state.changes_left
        for change in ranked:
            if needed <= 0 or len(chosen) == most or gains[change] < _WORTHWHILE * best:
                break
            if text.admits(change) and state.allowed([change], text):
                chosen.append(change)
                text, needed = text.with_changes([change]), needed - gains[change]
        return chosen

    def _try_rivals(self) -> None:
        """Changes that were made before all had been measured may have shut out better ones."""
        state = self._state
        shut_out = (c for c in self._pool if not (state.text.admits(c) or c in state.text.changes))
        rivals = sorted(shut_out, key=lambda change: -_size(change.edits))[:_RIVALS]
        for first in range(0, len(rivals), _CHANGES_A_BATCH):
            texts = list(filter(None, map(self._making, rivals[first : first + _CHANGES_A_BATCH])))
            if texts and not state.is_won:
                gains = self._measure([[state.text.edit_to(text)] for text in texts])
                if max(gains) > 0:
                    state.adopt_if_better(texts[gains.index(max(gains))])

    def _making(self, rival: Change) -> PerturbedText | None:
        """The text with it in the place of the changes that it excludes."""
        text = self._state.text
        excluded = list(filter(rival.excludes, text.changes))
        if excluded and self._state.allowed([rival], rest := text.without(excluded)):
            return rest.with_changes([rival])
        return None

    def _measure(self, variants: Sequence[Sequence[Edit]]) -> list[float]:
        self._state.report_changes("Trying changes")
        self._measures_left -= len(variants)
        return list(self._state.probe(variants).tolist())


def _size(edits: Sequence[Edit]) -> int:
    return sum(max(edit.end - edit.start, len(edit.replacement)) for edit in edits[:_EDITS_SIZED])
