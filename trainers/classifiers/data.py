"""Labelled cases, checked and split for training."""

import hashlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from sklearn.model_selection import train_test_split

from core.datasets.cases import Case, DataNotes
from core.datasets.label_sets import are_sets, in_order, members
from core.errors import MootcourtError
from core.estimate import Labels
from core.judgment.card import Card, TrainingRecord, Truth, label_index
from core.judgment.config import ModelConfig
from core.judgment.questions import Question

_DEV_SHARE = 0.15
_FEWEST_CASES_TO_DIVIDE = 2


@dataclass(frozen=True)
class Split:
    texts: list[str]
    truth: Labels
    """A row a case, if several labels can apply."""

    @property
    def answers(self) -> list[Truth]:
        return [tuple(row) if isinstance(row, list) else row for row in self.truth.tolist()]


@dataclass(frozen=True)
class TrainingData:
    notes: DataNotes
    labels: tuple[str, ...]
    train: Split
    dev: Split
    carved: Sequence[Case] = ()
    """The development cases, if they had to be taken from the training split."""

    def card(self, design: ModelConfig, record: TrainingRecord) -> Card:
        """Not yet calibrated."""
        questions = (Question(),) * len(self.labels) * (self.train.truth.ndim == 2)
        return Card(
            design=design, labels=self.labels, questions=questions, data=self.notes, training=record
        )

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
    has_sets = are_sets(case.label for case in cases)
    given = {
        label: members(label, labels or ()) if has_sets else [label]
        for label in {case.required_label() for case in cases}
    }
    written = in_order(chain(*given.values()))
    if len({label.casefold() for label in written}) < len(written):
        raise MootcourtError("Some labels differ only in letter case: spell each label one way.")
    if labels is None:
        labels, indexes = tuple(written), {label: i for i, label in enumerate(written)}
    elif has_sets:
        indexes = {name: label_index(labels, name) for name in written}
    else:
        indexes = {str(index): index for index in range(len(labels))}
        if not indexes.keys() >= set(written):
            raise MootcourtError(f"With named labels, the cases' must be 0 to {len(labels) - 1}.")
    if len(written) < 2:
        raise MootcourtError("Training needs at least two different labels.")

    train = [case for case in cases if case.split in (None, "train")]
    dev = [case for case in cases if case.split == "dev"]
    # A named label may have no cases at all, as one of SCOTUS's has none.
    counts = Counter(name for case in train for name in given[case.required_label()])
    for label in written:
        if counts[label] < (1 if dev else _FEWEST_CASES_TO_DIVIDE):
            name = labels[indexes[label]]
            raise MootcourtError(
                f"The label “{name}” has too few training cases ({counts[label]})."
            )
    carved = []
    if not dev:
        size = max(len(written), round(_DEV_SHARE * len(train)))
        strata = None if has_sets else [case.label for case in train]
        train, carved = train_test_split(train, test_size=size, stratify=strata, random_state=seed)

    def split(part: Sequence[Case]) -> Split:
        texts = [case.given(notes.rule) for case in part]
        named = [[indexes[name] for name in given[case.required_label()]] for case in part]
        if not has_sets:
            return Split(texts, np.array(named)[:, 0])
        return Split(
            texts, np.array([[int(n in own) for n in range(len(labels))] for own in named])
        )

    return TrainingData(notes, labels, split(train), split(dev or carved), carved)


def sample(cases: Sequence[Case], size: int) -> list[Case]:
    """About `size` cases of each split, with the labels' shares, and at least two of each label."""
    # Of lists of labels there are too many to keep some of each, so their first label counts.
    has_sets = are_sets(case.label for case in cases)
    kinds = [(c.split, repr(members(c.label or "")[:1]) if has_sets else c.label) for c in cases]
    sizes, room = Counter(case.split for case in cases), Counter(kinds)
    for split, label in room:
        room[split, label] = max(
            _FEWEST_CASES_TO_DIVIDE, round(room[split, label] * size / sizes[split])
        )
    chosen = []
    for index in np.random.default_rng(0).permutation(len(cases)).tolist():
        room[kind := kinds[index]] -= 1
        chosen += [index] * (room[kind] >= 0)
    return [cases[index] for index in sorted(chosen)]


def _check(case: Case) -> None:
    try:
        case.document()
        case.required_label()
        case.check_split()
    except MootcourtError as error:
        raise MootcourtError(f"Case {case.id} cannot be trained on. {error}") from error


def refuse_collapse(data: TrainingData, dev_predictions: Labels) -> None:
    if len(np.unique(dev_predictions, axis=0)) == 1 < len(np.unique(data.dev.truth, axis=0)):
        answer = f"“{data.labels[dev_predictions[0]]}”" if dev_predictions.ndim == 1 else "the same"
        raise MootcourtError(
            f"Training collapsed: the model answers {answer} for every development case, so it "
            "was not saved; try another learning rate, more epochs or more cases."
        )
