"""A model's card: how it was made and what it measured."""

from collections.abc import Sequence
from typing import Annotated, Any

from pydantic import BaseModel, Field

from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.text.normalise import NORMALISER_VERSION
from core.text.outcome import are_outcomes
from core.versioned import Versioned

Revision = Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")]


class Measures(BaseModel, frozen=True):
    accuracy: float
    macro_f1: float


class Evaluation(Measures, frozen=True):
    """Scores on some cases, with what they should be read against."""

    subset: str
    cases: int
    accuracy_interval: tuple[float, float]
    """It is Wilson's 95% interval."""
    calibration_error: float
    majority: Measures
    """Always answering the commonest label of these same cases."""
    linear: Measures | None
    """The TF-IDF baseline that was trained on the model's data."""
    seen_in_training: int


class ScoreUnderAttack(BaseModel, frozen=True):
    """The worst case at one level of change, from a robustness report."""

    data: str
    level: str
    cases: int
    accuracy: float
    balanced_accuracy: float


class TrainingRecord(BaseModel, frozen=True):
    cases: int
    data_sha256: str
    settings: dict[str, Any]
    dev_macro_f1: list[float]
    """After each epoch or, for a linear model, at each penalty."""
    kept: int | None = None
    """The index of the one that was kept, if it is not simply the best."""
    started_from: str | None = None
    """The model that it was trained on from."""
    seconds: float
    hardware: str

    @property
    def dev_score(self) -> float:
        return max(self.dev_macro_f1) if self.kept is None else self.dev_macro_f1[self.kept]


class Card(Versioned, frozen=True):
    normaliser_version: int = NORMALISER_VERSION
    design: ModelConfig
    encoder_revision: Revision | None = None
    labels: tuple[str, ...] = Field(min_length=2)
    temperature: float = Field(1.0, gt=0)
    data: DataNotes
    training: TrainingRecord
    test_scores: tuple[Evaluation, ...] = ()
    """All test cases first, then each subset. Empty if the data had no test split."""
    under_attack: tuple[ScoreUnderAttack, ...] = ()
    least_familiarity: float | None = None
    """A linear model's: a text with a lower `familiarity` is unlike its cases."""

    @property
    def predicts_outcomes(self) -> bool:
        return not self.data.rule.whole_judgments and are_outcomes(self.labels, self.data.question)

    def label_index(self, label: str) -> int:
        return label_index(self.labels, label)


def label_index(labels: Sequence[str], label: str) -> int:
    """The class that a table's label stands for: its name in any letter case, or its index."""
    wanted = label.strip().casefold()
    names = [name.casefold() for name in labels]
    if wanted in names:
        return names.index(wanted)
    # Where the names are themselves numbers, an index could be mistaken for one.
    if wanted in map(str, range(len(names))) and not any(map(str.isdecimal, names)):
        return int(wanted)
    known = ", ".join(f"{index} ({name})" for index, name in enumerate(labels))
    raise MootcourtError(f"The label “{label[:40]}” is not one of the model's: {known}.")
