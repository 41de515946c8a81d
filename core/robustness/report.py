"""A robustness report's figures. docs/formats.md describes its JSON."""

from typing import Literal

from pydantic import BaseModel, Field, computed_field

from core.attacks.levels import Condition, GuardedLevel
from core.estimate import Estimate
from core.robustness.settings import ReportSettings
from core.versioned import Versioned

ALL_CASES = "all cases"
MAJORITY = "The commonest label"


class Score(BaseModel, frozen=True):
    """The mean over seeds. Intervals are 95%, over cases."""

    cases: int
    accuracy: Estimate
    macro_f1: float
    recalls: dict[str, float]
    accuracy_gain: Estimate | None = None
    """Over the naturally trained model of the same design, paired by case."""
    macro_f1_gain: Estimate | None = None

    @computed_field  # type: ignore[prop-decorator]
    @property
    def balanced_accuracy(self) -> float:
        """The mean of the labels' recalls, which no constant answer can raise."""
        return sum(self.recalls.values()) / len(self.recalls)


class BlackBoxCheck(BaseModel, frozen=True):
    """A second attack, without gradients, on cases that held. Seeds count separately."""

    attacks: int
    flipped: int


class UnderAttack(BaseModel, frozen=True):
    """The worst case over every attack at one level of change."""

    score: Score
    curve: list[float] = []
    """Accuracy with 0, 1, 2, … changes allowed."""
    black_box: BlackBoxCheck | None = None


class Line(BaseModel, frozen=True):
    """One kind of model on one data set's test cases, or on a subset of them."""

    data: str
    subset: str
    model: str
    """It names the model's design."""
    names: tuple[str, ...] = ()
    """Of the models behind it, unless the report trained them itself."""
    counterpart: str | None = None
    method: str | None = None
    """None for a baseline."""
    seeds: int = 1
    is_smoke_run: bool = False
    made: str = ""
    """On how many cases, on what hardware and in what time."""
    clean: Score
    fresh: Score | None = None
    """The worst case under unguarded synonyms, to which `curve` and `black_box` belong."""
    replayed: Score | None = None
    """On the texts that the unguarded attack on the natural model made."""
    curve: list[float] = []
    black_box: BlackBoxCheck | None = None
    guarded: dict[Literal[GuardedLevel, "held out"], UnderAttack] = {}

    def under(self, level: Condition) -> UnderAttack | None:
        if level != "unguarded":
            return self.guarded.get(level)
        if self.fresh is None:
            return None
        return UnderAttack(score=self.fresh, curve=self.curve, black_box=self.black_box)


class Report(Versioned, frozen=True):
    format_version: int = 2
    """In version 1, a score under attack left out the flips of the black-box check."""
    mootcourt: str
    settings: ReportSettings
    lines: list[Line]
    failures: list[str] = Field([])
    left_out: list[str] = Field([])
    """Test cases that a model could not answer, each with the cause."""
