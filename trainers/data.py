"""Labelled cases, checked and split for training."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.model_selection import train_test_split

from core.datasets.cases import Case, DataNotes
from core.errors import MootcourtError
from core.judgment.metrics import Labels

_DEV_SHARE = 0.15
_FEWEST_CASES_A_LABEL = 2


@dataclass(frozen=True)
class Split:
    texts: list[str]
    truth: Labels


@dataclass(frozen=True)
class TrainingData:
    notes: DataNotes
    labels: tuple[str, ...]
    train: Split
    dev: Split

    @property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for split in (self.train, self.dev):
            for text, label in zip(split.texts, split.truth, strict=True):
                digest.update(f"{label} {len(text)} {text}".encode())
        return digest.hexdigest()


def prepare(
    cases: Sequence[Case], notes: DataNotes, labels: tuple[str, ...] | None, seed: int
) -> TrainingData:
    """Split the cases. `labels` names the classes 0, 1, …; without it, the cases' labels do."""
    for case in cases:
        _check(case)
    written = sorted({case.label or "" for case in cases}, key=lambda x: (x.zfill(20), x))
    if len({label.casefold() for label in written}) < len(written):
        raise MootcourtError("Some labels differ only in letter case: spell each label one way.")
    if labels is None:
        labels, indexes = tuple(written), {label: i for i, label in enumerate(written)}
    else:
        indexes = {str(index): index for index in range(len(labels))}
        if not indexes.keys() >= set(written):
            raise MootcourtError(f"With named labels, the cases' must be 0 to {len(labels) - 1}.")
    if len(labels) < 2:
        raise MootcourtError("Training needs at least two different labels.")

    train = [case for case in cases if case.split in (None, "train")]
    dev = [case for case in cases if case.split == "dev"]
    for label, index in indexes.items():
        if sum(case.label == label for case in train) < _FEWEST_CASES_A_LABEL:
            raise MootcourtError(f"The label “{labels[index]}” has fewer than two training cases.")
    if not dev:
        size = max(len(labels), round(_DEV_SHARE * len(train)))
        strata = [case.label for case in train]
        train, dev = train_test_split(train, test_size=size, stratify=strata, random_state=seed)

    def split(part: Sequence[Case]) -> Split:
        return Split([c.text for c in part], np.array([indexes[c.label or ""] for c in part]))

    return TrainingData(notes, labels, split(train), split(dev))


def _check(case: Case) -> None:
    try:
        case.document()
        case.required_label()
        if case.split not in (None, "train", "dev", "test"):
            raise MootcourtError(f"Its split is “{case.split}”, not train, dev or test.")
    except MootcourtError as error:
        raise MootcourtError(f"Case {case.id} cannot be trained on. {error}") from error


def refuse_collapse(data: TrainingData, dev_predictions: Labels) -> None:
    if len(set(dev_predictions.tolist())) == 1 < len(set(data.dev.truth.tolist())):
        raise MootcourtError(
            f"Training collapsed: the model answers “{data.labels[dev_predictions[0]]}” for every "
            "development case, so it was not saved; try another learning rate, more epochs or "
            "more cases."
        )
