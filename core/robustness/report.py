"""A robustness report's figures. docs/formats.md describes its JSON."""

from pydantic import BaseModel, Field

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


class BlackBoxCheck(BaseModel, frozen=True):
    """A second attack, without gradients, on cases that held. Seeds count separately."""

    attacks: int
    flipped: int


class Line(BaseModel, frozen=True):
    """One kind of model on one data set's test cases, or on a subset of them."""

    data: str
    subset: str
    model: str
    counterpart: str | None = None
    method: str | None = None
    """None for a baseline."""
    seeds: int = 1
    is_smoke_run: bool = False
    made: str = ""
    """On how many cases, on what hardware and in what time."""
    clean: Score
    fresh: Score | None = None
    """Under an attack on this model itself."""
    replayed: Score | None = None
    """On the texts that the attack on the natural model made."""
    curve: list[float] = []
    """Accuracy under the fresh attack with 0, 1, 2, … edits allowed."""
    black_box: BlackBoxCheck | None = None


class Report(Versioned, frozen=True):
    mootcourt: str
    settings: ReportSettings
    lines: list[Line]
    failures: list[str] = Field([])
