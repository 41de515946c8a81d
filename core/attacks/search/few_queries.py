"""The search for a costly model. It makes many changes at once, and then halves them down to those
that matter. It needs only labels, and learns from probabilities where there are any."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.attacks.change import Change, Kind
from core.attacks.perturbed import PerturbedText
from core.attacks.search.beliefs import Beliefs
from core.attacks.search.state import SearchState
from core.judgment.scores import has_probabilities

_BUNDLES_A_PATIENCE, _MOST_BUNDLES, _HALVINGS = 12, 300, 30
_POOL, _CHANGES_A_SITE = 600, 3
# Without a guide, a change is expected to matter more if it is long or early.
_OPENING_CHARACTERS, _OPENING_WEIGHT, _LONGEST = 800, 3, 120
_SPREAD_BESIDE_A_GUIDE = 0.7
_DARING = 0.7


def most_queries(patience: int) -> int:
    return 1 + _bundles(patience) + _HALVINGS


def few_queries_search(state: SearchState, patience: int, seed: int) -> None:
    pool, beliefs = _pool(state)
    rng, tried = np.random.default_rng(seed), {frozenset[Change]()}
    start = state.reading.scores
    for number in range(_bundles(patience) if pool else 0):
        state.budget.report("Trying many changes at once", number, _bundles(patience))
        gains = beliefs.draw(rng, _DARING if number else 0)
        text = _bundle(state, [pool[n] for n in np.argsort(-gains).tolist() if gains[n] > 0])
        if (made := frozenset(text.changes)) in tried:
            continue
        tried.add(made)
        (scores,) = state.score([[state.text.edit_to(text)]])
        if state.goal.is_met(scores) or state.gains(scores) > 0:
            state.adopt(text)
        if has_probabilities(scores) and has_probabilities(start):
            gain = state.goal.value(scores) - state.goal.value(start)
            beliefs.learn(np.array([change in made for change in pool]), float(gain))
        if state.is_won:
            believed = dict(zip(pool, (gains + beliefs.draw(rng, 0)).tolist(), strict=True))
            _Halving(state).run(sorted(made, key=lambda change: (-believed[change], change)))
            return


def _bundles(patience: int) -> int:
    return patience * _BUNDLES_A_PATIENCE or _MOST_BUNDLES


def _pool(state: SearchState) -> tuple[list[Change], Beliefs]:
    """The changes that may matter most, and only a few at any one word."""
    changes = [change for site in state.sites for change in state.offered(site)]
    offset = state.text.document.words[0].start
    spreads, estimates = np.array([_spread(c, offset) for c in changes]), np.zeros(len(changes))
    if state.guide and changes:
        reading = state.guide.read(state.text.text, state.budget.check_in)
        after = reading.score_edits([change.edits for change in changes])
        estimates = state.goal.value(after) - state.goal.value(reading.scores)
        spreads *= _SPREAD_BESIDE_A_GUIDE * np.sqrt(
            (estimates @ estimates + 1e-9) / (spreads @ spreads)
        )
    taken, kept = Counter[object](), list[int]()
    for number in np.argsort(-(estimates + spreads), kind="stable").tolist():
        change = changes[number]
        taken[site := change.edits[0].span] += 1
        if len(kept) < _POOL and (taken[site] <= _CHANGES_A_SITE or change.kind == Kind.ADDED):
            kept.append(number)
    return [changes[number] for number in kept], Beliefs(estimates[kept], spreads[kept])


def _spread(change: Change, offset: int) -> float:
    size = sum(edit.end - edit.start + len(edit.replacement) for edit in change.edits)
    earliness = np.exp(-(change.edits[0].start - offset) / _OPENING_CHARACTERS)
    return float(np.sqrt(min(size, _LONGEST)) * (1 + _OPENING_WEIGHT * earliness))


def _bundle(state: SearchState, ranked: Sequence[Change]) -> PerturbedText:
    text = state.text.untouched
    for change in ranked:
        if len(text.changes) == state.budget.max_changes:
            break
        if text.admits(change) and state.allowed([change], text):
            text = text.with_changes([change])
    return text


class _Halving:
    """QuickXplain (Junker 2004), which keeps a few of many in about the logarithm's queries."""

    def __init__(self, state: SearchState) -> None:
        self._state, self._queries_left = state, _HALVINGS

    def run(self, ranked: list[Change]) -> None:
        self._needed([], ranked, is_new=False)

    def _needed(self, kept: list[Change], doubtful: list[Change], is_new: bool) -> list[Change]:
        """Those of the doubtful changes that the kept ones need for the flip."""
        if is_new and self._flips(kept):
            return []
        if len(doubtful) == 1 or not self._queries_left:
            return doubtful
        better, worse = doubtful[: len(doubtful) // 2], doubtful[len(doubtful) // 2 :]
        of_worse = self._needed(kept + better, worse, True)
        return self._needed(kept + of_worse, better, bool(of_worse)) + of_worse

    def _flips(self, changes: list[Change]) -> bool:
        state, text = self._state, self._state.text.untouched.with_changes(changes)
        if not self._queries_left:
            return False
        self._queries_left -= 1
        state.report_changes("Undoing needless changes")
        if flips := bool(state.goal.is_met(state.score([[state.text.edit_to(text)]]))[0]):
            state.adopt(text)
        return flips
