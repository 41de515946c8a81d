"""A case is robust only if every attack on it failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.attacks.levels import Condition, Level
from core.estimate import Labels
from core.judgment.scores import Mask


class Trial(NamedTuple):
    """One changed text of one case, and the model's answer to it."""

    case: int
    answer: int
    changes: int
    level: Level
    """The furthest that its changes went, whatever they were allowed."""
    is_held_out: bool = False

    def counts_at(self, level: Condition) -> bool:
        """Wording is an immaterial change too. Unguarded synonyms are a test of their own."""
        if level == "held out":
            return self.is_held_out
        return self.level == level or (self.level, level) == ("wording", "immaterial")


@dataclass(frozen=True)
class WorstCase:
    answers: Labels
    """A wrong one wherever any attempt got one."""
    changes: Labels
    """The fewest with which an attempt got it."""
    black_box: Mask | None = None
    """For some cases that had held, whether an attack without gradients flipped them."""


def worst_case(
    clean: Labels, truth: Labels, attempts: Sequence[Trial], level: Condition
) -> WorstCase:
    answers, changes = clean.copy(), np.zeros_like(clean)
    for attempt in sorted(attempts, key=lambda attempt: attempt.changes):
        was_right = answers[attempt.case] == truth[attempt.case]
        if was_right and attempt.counts_at(level) and attempt.answer != truth[attempt.case]:
            answers[attempt.case], changes[attempt.case] = attempt.answer, attempt.changes
    return WorstCase(answers, changes)
