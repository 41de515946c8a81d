"""A model's card: how it was made and what it measured."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, Self

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, Field, model_validator

from core.datasets.cases import DataNotes
from core.datasets.label_sets import members
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.judgment.designs import ChatDesign, FunctionDesign, TransformersDesign
from core.judgment.questions import Asked, Question
from core.judgment.scores import Scores, calibrate, sigmoid
from core.text.normalise import NORMALISER_VERSION
from core.text.outcome import are_outcomes
from core.versioned import Versioned

Revision = Annotated[str, Field(pattern=r"^[0-9a-f]{40}$")]
Truth = int | tuple[int, ...]
"""A label's index or, where several can apply, a 0 or a 1 for each label."""


class Measures(BaseModel, frozen=True):
    accuracy: float
    """Where several labels can apply, it is the share of cases with every label right."""
    macro_f1: float
    micro_f1: float | None = None
    """Only where several labels can apply."""


class LabelScore(BaseModel, frozen=True):
    label: str
    cases: int
    """Those to which it applies."""
    precision: float
    recall: float
    f1: float


class Evaluation(Measures, frozen=True):
    """Scores on some cases, with what they should be read against."""

    subset: str
    cases: int
    accuracy_interval: tuple[float, float]
    """It is Wilson's 95% interval."""
    calibration_error: float | None
    """None for a model that gives no probabilities."""
    majority: Measures
    """Always answering the commonest label of these same cases."""
    linear: Measures | None
    """The TF-IDF baseline that was trained on the model's data."""
    seen_in_training: int
    by_label: tuple[LabelScore, ...] = ()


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


NOT_TRAINED_HERE = TrainingRecord(
    cases=0, data_sha256="", settings={}, dev_macro_f1=[], seconds=0, hardware=""
)
Contender = Literal["neural", "combined", "linear"]


class Combination(BaseModel, frozen=True):
    """How a network, its baseline and the two together did on dev. The winner answers."""

    dev_scores: dict[Contender, float]
    winner: Contender
    linear_weight: float = Field(ge=0)
    """Together, their logits are the network's plus this many times the baseline's."""


class ServerTrial(BaseModel, frozen=True):
    """What a chat server did when it was connected."""

    gives_probabilities: bool
    unlabelled: int
    """How many of its answers were not a label."""
    repeats: int
    changed: int
    """How many of those repeated requests got another label than the first time."""


class Card(Versioned, frozen=True):
    format_version: int = 2
    normaliser_version: int = NORMALISER_VERSION
    """0 for a model that reads the text as it is."""
    design: Annotated[
        ModelConfig | TransformersDesign | ChatDesign | FunctionDesign,
        Field(discriminator="architecture"),
    ]
    encoder_revision: Revision | None = None
    labels: tuple[str, ...] = Field(min_length=2)
    temperature: float = Field(1.0, gt=0)
    questions: tuple[Question, ...] = ()
    """One for each label, if several labels can apply to a case."""
    asked: Asked | None = Field(None, exclude=True)
    combination: Combination | None = None
    data: DataNotes
    training: TrainingRecord = NOT_TRAINED_HERE
    trial: ServerTrial | None = None
    test_scores: tuple[Evaluation, ...] = ()
    """All test cases first, then each subset. Empty if the data had no test split."""
    under_attack: tuple[ScoreUnderAttack, ...] = ()
    least_familiarity: float | None = None
    """A linear model's: a text with a lower `familiarity` is unlike its cases."""

    @model_validator(mode="after")
    def _asks_of_every_label(self) -> Self:
        if len(self.questions) not in (0, len(self.labels)):
            raise ValueError("each label needs a question")
        return self

    @property
    def config(self) -> ModelConfig:
        if not isinstance(self.design, ModelConfig):
            raise MootcourtError("This model only answers, so it cannot be trained on.")
        return self.design

    @property
    def winner(self) -> Contender | None:
        return self.combination.winner if self.combination else None

    @property
    def has_gradients(self) -> bool:
        return self.design.has_encoder and self.winner != "linear"

    @property
    def predicts_outcomes(self) -> bool:
        return not self.data.rule.whole_judgments and are_outcomes(self.labels, self.data.question)

    @property
    def answering(self) -> Card:
        """Itself or, if it is multi-label, any of its questions: they all have the same answers."""
        return self.asking(self.labels[0]) if self.questions else self

    def title(self, label: str) -> str:
        return self.data.titles.get(label, label)

    def label_index(self, label: str) -> int:
        return label_index(self.labels, label)

    def truth(self, label: str) -> Truth:
        """The right answer to a case with this label."""
        if self.questions:
            return applying(self.labels, label)
        if self.asked and label.strip().casefold() not in map(str.casefold, self.labels):
            return applying(self.asked.among, label)[self.asked.index]
        return self.label_index(label)

    def asking(self, label: str) -> Card:
        """The card of the two-label classifier that says whether this label applies."""
        if not self.questions:
            raise MootcourtError("This model gives one label a case, so it has no questions.")
        titled = (name for name in self.labels if self.title(name).casefold() == label.casefold())
        index = self.label_index(next(titled, label))
        title = self.title(self.labels[index])
        asked = Asked(among=self.labels, index=index, title=title, question=self.questions[index])
        data = self.data.model_copy(update={"question": f"{self.data.question} {title}"})
        return self.model_copy(
            update={"labels": data.answers, "questions": (), "asked": asked, "data": data}
        )

    def scores(self, logits: NDArray[np.floating]) -> Scores:
        """From a model's raw logits, over the last axis."""
        if self.asked:
            margin = _margin(self.asked.question, logits[..., self.asked.index])
            return calibrate(np.stack([np.zeros_like(margin), margin], -1), 1)
        if self.questions:
            return np.stack([_margin(q, logits[..., n]) for n, q in enumerate(self.questions)], -1)
        return calibrate(logits, self.temperature)

    def probabilities(self, scores: Scores) -> Scores:
        if self.questions:
            return sigmoid(scores + [question.bar for question in self.questions])
        bar = self.asked.question.bar if self.asked else 0
        return np.exp(calibrate(scores + np.array([0, bar]), 1) if bar else scores)

    def answers(self, scores: Scores) -> NDArray[np.intp]:
        """In the form of `truth`."""
        return np.asarray(scores > 0 if self.questions else scores.argmax(-1), np.intp)

    def log_odds_gradient(self, scores: Scores, label: int) -> Scores:
        """Of the label's log-odds, by the raw logits."""
        if self.asked:
            gradient = np.zeros(len(self.asked.among))
            gradient[self.asked.index] = self.asked.question.slope * (1 if label else -1)
            return gradient
        others = np.exp(calibrate(np.delete(scores, label), 1))
        return np.asarray(np.insert(-others, label, 1) / self.temperature)


def _margin(question: Question, logits: NDArray[np.floating]) -> Scores:
    return np.asarray(question.slope * logits.astype(float) + question.shift - question.bar)


def applying(labels: Sequence[str], label: str) -> tuple[int, ...]:
    """For each of the labels, 1 if a case's list has it."""
    named = {label_index(labels, name) for name in members(label, labels)}
    return tuple(int(index in named) for index in range(len(labels)))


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
