"""What the attacks on many cases add up to. Nothing unfinished counts as robust."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

from core.attacks.levels import Level
from core.attacks.result import AttackResult, Repeats, Status
from core.attacks.settings import AttackSettings
from core.estimate import Estimate, mean_of
from core.judgment.metrics import share_interval
from core.judgment.scores import Mask
from core.versioned import Versioned


@dataclass(frozen=True)
class Tally:
    """The little of a result that a summary needs."""

    status: Status
    true_label: int | None
    stayed: bool
    level: Level
    reached_limit: bool
    edits: int
    """Here and in the summary, as in the stored files, a change counts as one edit."""
    queries: int
    forward_passes: int
    seconds: float
    repeats: Repeats | None = None

    @classmethod
    def of(cls, result: AttackResult) -> Self:
        stayed = result.after.label == result.before.label
        cost = result.queries, result.forward_passes, result.seconds, result.repeats
        return cls(
            result.status,
            result.true_label,
            stayed,
            result.level,
            result.reached_limit,
            len(result.changes),
            *cost,
        )

    @property
    def changes_needed(self) -> float:
        """The fewest with which the prediction is not known to be right."""
        unfinished = {"already_wrong": 0, "out_of_budget": 1}
        return unfinished.get(self.status, np.inf if self.stayed else self.edits)


def survivals(changes_needed: ArrayLike, most: int) -> Mask:
    """With 0, 1, … `most` changes allowed, a row each, which cases are still answered rightly."""
    return np.arange(most + 1)[:, None] < np.asarray(changes_needed, float)


class GroupSummary(BaseModel, frozen=True):
    group: str
    cases: int
    statuses: dict[Status, int]
    flips_by_level: dict[Level, int] = {}
    """By the furthest that any of a flip's changes went."""
    reached_limit: int = 0
    """Those of the held cases whose search might make no more changes."""
    repeats: Repeats | None = None
    """Over every flip that was put to the model again."""
    success_rate: Estimate | None
    """Flips, among the cases that were attacked."""
    edits: Estimate | None
    """The mean over flips. The three costs below are means over every attacked case."""
    queries: Estimate | None
    forward_passes: Estimate | None
    seconds: Estimate | None
    labelled: int
    """The accuracies below are over these cases only."""
    clean_accuracy: Estimate | None
    accuracy_under_attack: Estimate | None
    majority_accuracy: float | None
    accuracy_by_edits: list[Estimate]
    """With 0, 1, 2, … edits allowed."""


class CampaignSummary(Versioned, frozen=True):
    format_version: int = 2
    model: str
    model_sha256: str
    settings: AttackSettings
    level: Level | None = None
    """The furthest that changes might go. Version 1 had only word swaps, and does not say."""
    unusable: int
    seen_in_training: int
    groups: list[GroupSummary]
    """All cases, then each true label, then each subset."""


def summarise(group: str, tallies: Sequence[Tally], max_edits: int) -> GroupSummary:
    attacked = [tally for tally in tallies if tally.status != "already_wrong"]
    labelled = [tally for tally in tallies if tally.true_label is not None]
    # The curve is flat past the longest attack, however high the limit.
    longest = min(max_edits, max([1, *(tally.edits for tally in tallies)]))
    shares = map(_share, survivals([t.changes_needed for t in labelled], longest).tolist())
    curve = [share for share in shares if share]
    commonest = max(Counter(tally.true_label for tally in labelled).values(), default=0)
    repeats = [tally.repeats for tally in tallies if tally.repeats]
    asked = sum(found.asked for found in repeats)
    return GroupSummary(
        group=group,
        cases=len(tallies),
        statuses=Counter(tally.status for tally in tallies),
        flips_by_level=Counter(tally.level for tally in tallies if tally.status == "flipped"),
        reached_limit=sum(tally.reached_limit for tally in tallies),
        repeats=Repeats(asked=asked, changed=sum(r.changed for r in repeats)) if asked else None,
        success_rate=_share([tally.status == "flipped" for tally in attacked]),
        edits=_mean([tally.edits for tally in attacked if tally.status == "flipped"]),
        queries=_mean([tally.queries for tally in attacked]),
        forward_passes=_mean([tally.forward_passes for tally in attacked]),
        seconds=_mean([tally.seconds for tally in attacked]),
        labelled=len(labelled),
        clean_accuracy=curve[0] if curve else None,
        accuracy_under_attack=curve[-1] if curve else None,
        majority_accuracy=commonest / len(labelled) if labelled else None,
        accuracy_by_edits=curve,
    )


def _share(outcomes: Sequence[bool]) -> Estimate | None:
    if not outcomes:
        return None
    low, high = share_interval(sum(outcomes), len(outcomes))
    return Estimate(value=sum(outcomes) / len(outcomes), low=low, high=high)


def _mean(values: Sequence[float]) -> Estimate | None:
    return mean_of(values) if values else None
