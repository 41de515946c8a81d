"""What a search works with: the best draft so far, and the swaps that it may try."""

from collections.abc import Callable, Sequence

import numpy as np

from core.attacks.budget import Budget
from core.attacks.constraints.base import Constraint
from core.attacks.goal import Goal
from core.attacks.perturbed import Draft, Swaps
from core.attacks.transformations.words import Source
from core.judgment.protocol import Reading, Scores
from core.progress import Progress
from core.text.document import Document

Watcher = Callable[[Draft, Scores], None]
"""Hears of each draft that a search adopts, with its scores."""


class Arena:
    """Every method may raise `Stopped`, at the user's wish or when the budget is spent."""

    def __init__(
        self,
        read: Callable[[str, Progress], Reading],
        document: Document,
        aim: Callable[[Scores], Goal],
        source: Source,
        constraints: Sequence[Constraint],
        budget: Budget,
        watch: Watcher,
    ) -> None:
        self._read, self._source, self._constraints = read, source, constraints
        self.budget, self._watch = budget, watch
        self._earlier_passes = 0
        self.draft = Draft(document)
        with budget.untimed():  # The original prediction is made whatever the budget.
            self.reading = read(document.text, budget.check_in)
        self.goal = aim(self.reading.scores)

    @property
    def passes(self) -> int:
        return self._earlier_passes + self.reading.passes

    @property
    def is_won(self) -> bool:
        return bool(self.goal.is_met(self.reading.scores))

    @property
    def edits_left(self) -> int:
        return self.budget.max_edits - len(self.draft.swaps)

    @property
    def goes_on(self) -> bool:
        return self.edits_left > 0 and not self.is_won

    def editable_words(self) -> list[int]:
        """The words that the model reads and that may have an admissible substitute."""
        document = self.draft.document
        allowed = self.reading.reads([self.draft.span(i) for i in range(len(document.words))])
        for constraint in self._constraints:
            allowed &= constraint.editable(document)
        indexes = np.flatnonzero(allowed).tolist()
        return [index for index in indexes if self._source.covers(self.draft.original(index))]

    def plausible(self, index: int) -> list[str]:
        self.budget.check_in()
        substitutes = self._source.substitutes(self.draft, index)
        for constraint in self._constraints:
            substitutes = substitutes and constraint.plausible(self.draft, index, substitutes)
        return substitutes

    def fitting(self, index: int, substitutes: list[str], beside: Swaps | None = None) -> list[str]:
        """`beside` are other swaps that are about to be made."""
        self.budget.check_in()
        draft = self.draft.changed(beside) if beside else self.draft
        for constraint in self._constraints:
            substitutes = substitutes and constraint.fitting(draft, index, substitutes)
        return substitutes

    def score(self, changes: Sequence[Swaps]) -> Scores:
        """Exact scores of the draft under each further change."""
        self.budget.spend(len(changes))
        return self.reading.score_edits([self.draft.edits_for(change) for change in changes])

    def gains(self, scores: Scores) -> Scores:
        return self.goal.value(scores) - self.goal.value(self.reading.scores)

    def adopt(self, change: Swaps) -> None:
        """The new draft is read afresh, whole: a verdict rests on that, never on an estimate."""
        draft = self.draft.changed(change)
        with self.budget.untimed():  # A flip that was paid for outlives the deadline.
            reading = self._read(draft.text, self.budget.check_in)
        self._move_to(draft, reading)

    def adopt_if_better(self, change: Swaps) -> bool:
        self.budget.spend(1)
        draft = self.draft.changed(change)
        reading = self._read(draft.text, self.budget.check_in)
        if self.gains(reading.scores) > 0:
            self._move_to(draft, reading)
            return True
        self._earlier_passes += reading.passes
        return False

    def _move_to(self, draft: Draft, reading: Reading) -> None:
        self._earlier_passes += self.reading.passes
        self.draft, self.reading = draft, reading
        self._watch(draft, reading.scores)

    def report_edits(self, stage: str) -> None:
        self.budget.report(stage, len(self.draft.swaps), self.budget.max_edits)
