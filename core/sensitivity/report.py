"""What sensitivity tests found on many cases. docs/formats.md describes its JSON."""

from pydantic import BaseModel

from core.attacks.result import ReportedEdit
from core.judgment.outcome import Outcome
from core.sensitivity.contrast import Family
from core.sensitivity.settings import SensitivitySettings
from core.versioned import Versioned

SENSITIVITY_REPORT = "sensitivity.json"


class MovedCase(BaseModel, frozen=True):
    id: str
    before: Outcome
    changed: Outcome
    control: Outcome
    passage: str
    """Around its first edit."""
    edits: list[ReportedEdit]
    """Those in the passage, with offsets into it."""


class Finding(BaseModel, frozen=True):
    """Shifts are in probability, with 95% intervals over the cases. None where there are none."""

    name: str
    family: Family
    change: str
    control: str
    may_matter: bool
    cases: int
    left_out: dict[str, int]
    """The other cases, by the cause."""
    flips: int
    flips_by_direction: dict[str, int]
    control_flips: int
    mean_shift: float | None
    interval: tuple[float, float] | None
    difference: float | None
    """The mean shift less the control's."""
    difference_interval: tuple[float, float] | None
    p_value: float | None
    """Of the difference, corrected for the number of tests."""
    is_sensitive: bool | None
    """None if it cannot be told."""
    most_moved: list[MovedCase] = []


class ModelFindings(BaseModel, frozen=True):
    model: str
    model_sha256: str
    shift_of: str | None
    """The label whose probability is followed. None if it is each case's own answer."""
    cases: int
    skipped: dict[str, str]
    """The cause, by the id of each case that the model did not answer."""
    tests: list[Finding]
    groups: dict[str, list[Finding]] = {}


class SensitivityReport(Versioned, frozen=True):
    mootcourt: str
    data: str
    settings: SensitivitySettings
    models: list[ModelFindings]
