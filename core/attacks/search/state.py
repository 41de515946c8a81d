"""What a search works with: the best text so far, and the changes that it may try."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from core.attacks.budget import Budget
from core.attacks.change import Change
from core.attacks.constraints.base import Constraint
from core.attacks.goal import Goal
from core.attacks.perturbed import PerturbedText
from core.attacks.transformations.base import Site, Transformation
from core.judgment.protocol import Classifier, Reading, SwapEstimator
from core.judgment.scores import Scores
from core.text.document import Document
from core.text.edits import Edit, Span

Watcher = Callable[[PerturbedText, Scores], None]
"""Hears of each text that a search adopts, with its scores."""


class SearchState:
    """Every method may raise `Stopped`, at the user's wish or when the budget is spent."""

    def __init__(
        self,
        model: Classifier,
        estimator: SwapEstimator[Any] | None,
        document: Document,
        aim: Callable[[Scores], Goal],
        constraints: Sequence[Constraint],
        budget: Budget,
        watch: Watcher,
        guide: Classifier | None = None,
    ) -> None:
        """The `guide` is a cheap model with the same labels, whose answers count for nothing."""
        self.card, self.estimator, self.guide, self.budget = model.card, estimator, guide, budget
        self._read, self._constraints, self._watch = (estimator or model).read, constraints, watch
        self._earlier_passes = 0
        self.text = PerturbedText(document)
        self.sites: list[Site] = []
        with budget.untimed():  # The original prediction is made whatever the budget.
            self.reading: Reading = self._read(document.text, budget.check_in)
        self.goal = aim(self.reading.scores)

    def survey(self, document: Document, transformations: Sequence[Transformation]) -> None:
        """Find the sites, in the text's order, without the words that may not be swapped."""
        allowed = self.reading.reads(document.words)
        for constraint in self._constraints:
            allowed &= constraint.mask(document)
        for transformation in transformations:
            self.budget.check_in()
            self.sites += [
                s
                for s in transformation.sites(document)
                if s.word is None or allowed[s.word.number]
            ]
        self.sites.sort(key=lambda site: site.span)

    @property
    def passes(self) -> int:
        return self._earlier_passes + self.reading.passes

    @property
    def is_won(self) -> bool:
        return bool(self.goal.is_met(self.reading.scores))

    @property
    def shortfall(self) -> float:
        return float(self.goal.shortfall(self.reading.scores))

    @property
    def changes_left(self) -> int:
        return self.budget.max_changes - len(self.text.changes)

    @property
    def goes_on(self) -> bool:
        return self.changes_left > 0 and not self.is_won

    def offered(self, site: Site) -> list[Change]:
        """The site's changes that the model would read, and that pass the cheap tests."""
        self.budget.check_in()
        changes = site.changes(self.text)
        if self.text.changes:
            changes = list(filter(self.text.admits, changes))
        if site.word is None:
            changes = list(filter(self._is_read, changes))
        for constraint in self._constraints:
            changes = changes and constraint.prefilter(self.text, changes)
        return changes

    def allowed(self, changes: list[Change], text: PerturbedText | None = None) -> list[Change]:
        """Those of one site that pass the costly tests, in the present text or in another."""
        self.budget.check_in()
        for constraint in self._constraints:
            changes = changes and constraint.filter(text or self.text, changes)
        return changes

    def score(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """Exact scores of the present text under each set of edits to it."""
        self.budget.spend(len(variants))
        return self.reading.score_edits(variants)

    def score_each(self, changes: Sequence[Change]) -> Scores:
        return self.score([self.text.edits_for([change]) for change in changes])

    def gains(self, scores: Scores) -> Scores:
        return self.goal.value(scores) - self.goal.value(self.reading.scores)

    def probe(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """The gain of each set of edits, from the passages that it is in or else exactly."""
        if not self.estimator:
            return self.gains(self.score(variants))
        self.budget.spend(len(variants))
        return self.gains(self.estimator.probe(self.reading, variants))

    def estimate(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """The gain of each set of edits, to the first order. All together count as one query."""
        assert self.estimator
        self.budget.spend(1)
        owners, spans, replacements = _flattened(variants)
        gains = self.estimator.gains(self.reading, spans, replacements)
        return np.asarray(self.goal.sign * np.bincount(owners, gains, len(variants)))

    def weights(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        """How strongly the model responds to the passages of each set of edits, on average."""
        assert self.estimator
        owners, spans, _ = _flattened(variants)
        return np.bincount(owners, self.estimator.weights(self.reading, spans)) / np.bincount(
            owners
        )

    def adopt(self, text: PerturbedText) -> None:
        """The new text is read afresh, whole: a verdict rests on that, never on an estimate."""
        with self.budget.untimed():  # A flip that was paid for outlives the deadline.
            reading = self._read(text.text, self.budget.check_in)
        self._move_to(text, reading)

    def adopt_if_better(self, text: PerturbedText) -> bool:
        self.budget.spend(1)
        reading = self._read(text.text, self.budget.check_in)
        if self.gains(reading.scores) > 0:
            self._move_to(text, reading)
            return True
        self._earlier_passes += reading.passes
        return False

    def report_changes(self, stage: str) -> None:
        self.budget.report(stage, len(self.text.changes), self.budget.max_changes)

    def _is_read(self, change: Change) -> bool:
        # An insertion is read if the word before it or the word after it is.
        spans = [self.text.place(self.text.document.around(e.span, 1)) for e in change.edits]
        return bool(np.any(self.reading.reads([Span(max(0, s), e) for s, e in spans])))

    def _move_to(self, text: PerturbedText, reading: Reading) -> None:
        self._earlier_passes += self.reading.passes
        self.text, self.reading = text, reading
        self._watch(text, reading.scores)


def _flattened(variants: Sequence[Sequence[Edit]]) -> tuple[list[int], list[Span], list[str]]:
    owners = [place for place, edits in enumerate(variants) for _ in edits]
    edits = [edit for edits in variants for edit in edits]
    return owners, [edit.span for edit in edits], [edit.replacement for edit in edits]
