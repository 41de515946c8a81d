"""What a search works with: the best draft so far, the swaps it may try, and its budget."""

import time
from collections.abc import Callable, Sequence

import numpy as np

from core.attacks.constraints import Constraint
from core.attacks.draft import Draft, Swaps
from core.attacks.goal import Goal
from core.attacks.settings import AttackSettings
from core.attacks.substitutes import Source
from core.judgment.protocol import Classifier, Scores
from core.progress import Progress, Stopped
from core.text.document import Document

Watcher = Callable[[Draft, Scores], None]
"""Hears of each draft that a search adopts, with its scores."""


class Arena:
    """Every method may raise `Stopped`, at the user's wish or when the budget is spent."""

    def __init__(
        self,
        model: Classifier,
        document: Document,
        label: int | None,
        source: Source,
        constraints: Sequence[Constraint],
        settings: AttackSettings,
        progress: Progress,
        watch: Watcher,
    ) -> None:
        self._model, self._source, self._constraints = model, source, constraints
        self._settings, self._progress, self._watch = settings, progress, watch
        self._started = time.perf_counter()
        self._deadline = np.inf  # The original prediction is made whatever the budget.
        self._earlier_passes = 0
        self._stage: tuple[str, int, int] | None = None
        self.draft = Draft(document)
        self.reading = model.read(document.text, self._check_in)
        self.queries = 1
        self.goal = Goal(int(self.reading.scores.argmax()) if label is None else label)
        self._deadline = self._started + (settings.max_seconds or np.inf)

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    @property
    def passes(self) -> int:
        return self._earlier_passes + self.reading.passes

    @property
    def is_won(self) -> bool:
        return bool(self.goal.is_met(self.reading.scores))

    @property
    def edits_left(self) -> int:
        return self._settings.max_edits - len(self.draft.swaps)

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
        self._check_in()
        substitutes = self._source.substitutes(self.draft, index)
        for constraint in self._constraints:
            substitutes = substitutes and constraint.plausible(self.draft, index, substitutes)
        return substitutes

    def fitting(self, index: int, substitutes: list[str]) -> list[str]:
        self._check_in()
        for constraint in self._constraints:
            substitutes = substitutes and constraint.fitting(self.draft, index, substitutes)
        return substitutes

    def score(self, changes: Sequence[Swaps]) -> Scores:
        """Exact scores of the draft under each further change."""
        self.spend(len(changes))
        return self.reading.score_edits([self.draft.edits_for(change) for change in changes])

    def gains(self, scores: Scores) -> Scores:
        return self.goal.value(scores) - self.goal.value(self.reading.scores)

    def adopt(self, change: Swaps) -> None:
        """The new draft is read afresh, whole: a verdict rests on that, never on an estimate."""
        draft = self.draft.changed(change)
        # A flip that was paid for is not given up for a deadline that passed a moment ago.
        deadline, self._deadline = self._deadline, np.inf
        reading = self._model.read(draft.text, self._check_in)
        self._earlier_passes += self.reading.passes
        self.draft, self.reading, self._deadline = draft, reading, deadline
        self._watch(draft, reading.scores)

    def spend(self, queries: int) -> None:
        if self.queries + queries > (self._settings.max_queries or np.inf):
            raise Stopped
        self._check_in()
        self.queries += queries

    def report(self, stage: str, done: int, total: int) -> None:
        self._stage = stage, done, total
        self._check_in()

    def _check_in(self, stage: str = "Choosing words", done: int = 0, total: int = 1) -> None:
        if time.perf_counter() > self._deadline:
            raise Stopped
        self._progress(*(self._stage or (stage, done, total)))
