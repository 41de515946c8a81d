"""What an audit finds."""

from typing import Literal

from pydantic import BaseModel

View = Literal["whole text", "formatting", "length", "opening words", "closing words"]


class Probe(BaseModel, frozen=True):
    """How well one view of a case predicts its label, on cases that the probe was not fitted to."""

    view: View
    balanced_accuracy: float
    """The mean of each label's recall, so that guessing scores one over the number of labels."""
    chance: float
    is_significant: bool
    by_subset: dict[str, float]
    evidence: str = ""

    @property
    def skill(self) -> float:
        """0 for guessing, 1 for no mistakes."""
        return (self.balanced_accuracy - self.chance) / (1 - self.chance)


class Phrase(BaseModel, frozen=True):
    words: str
    label: str
    share_of_label: float
    share_of_others: float
    is_giveaway: bool


class RecurringSentence(BaseModel, frozen=True):
    words: str
    """With its names and numbers masked."""
    cases: int
    share_by_label: dict[str, float]


class Duplicates(BaseModel, frozen=True):
    """Cases whose letters are the same as another's."""

    cases: int
    across_splits: list[list[str]]
    """Each group's ids."""
    with_other_labels: list[list[str]]


class Lengths(BaseModel, frozen=True):
    """The cases' lengths, counted in words."""

    median: int
    mean: int
    longest: int
    bin_edges: list[int]
    counts: dict[str, list[int]]
    """For each label, the number of cases in each bin."""


class Alarm(BaseModel, frozen=True):
    kind: View | Literal["phrase"]
    message: str


class Audit(BaseModel, frozen=True):
    format_version: int = 1
    cases: int
    unusable: int
    probed: int
    """The sample of cases behind the probes and phrases. No test case is in it."""
    balance: dict[str, dict[str, int]]
    """The count of each label, by split and then by subset."""
    sizes: dict[str, int]
    """The cases in each of those groups."""
    probed_label: str | None = None
    """The one that the probes try to tell, if several labels can apply to a case."""
    lengths: Lengths
    duplicates: Duplicates
    probes: list[Probe]
    phrases: list[Phrase]
    sentences: list[RecurringSentence] = []
    alarms: list[Alarm] = []
    notes: list[str] = []
