"""A user's Python function as a classifier."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from core.datasets.label_sets import as_set
from core.errors import MootcourtError
from core.judgment.card import Card, applying
from core.judgment.external.black_box import Answer, BlackBox
from core.judgment.scores import LEAST_LOGIT, RULED_OUT, Scores

Function = Callable[[list[str]], Any]

_ROUNDING = 0.02


def classes_of(function: Function) -> list[str]:
    """If it is a method of a scikit-learn estimator: the labels of its columns, in their order."""
    return list(map(str, getattr(getattr(function, "__self__", None), "classes_", ())))


class FunctionClassifier(BlackBox):
    repeats = 1

    def __init__(self, card: Card, function: Function) -> None:
        super().__init__(card)
        self._function, self._whole = function, card

    def ask(self, texts: Sequence[str], repetition: int) -> list[Answer]:
        given = self._function(list(texts))
        if hasattr(given, "to_dict") and np.ndim(given) == 2:
            is_named = set(map(str, given.columns)) == set(self._whole.labels)
            given = given.to_dict("records") if is_named else given.to_numpy()
        rows = given.tolist() if hasattr(given, "tolist") else given
        if not isinstance(rows, list | tuple) or len(rows) != len(texts):
            raise MootcourtError("The function must give a list with one answer for each text.")
        return list(map(self._answer, rows))

    def _answer(self, row: Any) -> Answer:
        try:
            return self._logits(row.tolist() if hasattr(row, "tolist") else row)
        except MootcourtError as error:
            return error
        except KeyError, TypeError, ValueError:
            return MootcourtError(
                "The function's answer is neither a label nor a probability for each of: "
                f"{', '.join(self._whole.labels)}."
            )

    def _logits(self, row: Any) -> Scores:
        card = self._whole
        labels, classes = card.labels, classes_of(self._function)
        if isinstance(row, str | int) and not card.questions:
            is_index = str(row) in classes and str(row) not in labels
            index = classes.index(str(row)) if is_index else self._index(row)
            return np.where(np.arange(len(labels)) == index, 0, RULED_OUT)
        if card.questions and isinstance(row, list | set) and all(isinstance(x, str) for x in row):
            return np.where(applying(labels, as_set(row)), -RULED_OUT, RULED_OUT)
        if (
            isinstance(row, list) and row and isinstance(row[0], Mapping)
        ):  # A pipeline's, with top_k.
            row = {entry["label"]: entry["score"] for entry in row}
        elif isinstance(row, list) and sorted(classes) == sorted(labels):
            row = dict(zip(classes, row, strict=True))
        if isinstance(row, Mapping):
            row = list(map({str(name): share for name, share in row.items()}.__getitem__, labels))
        return self._from_probabilities(np.array(row, float).reshape(len(labels)))

    def _index(self, answer: str | int) -> int:
        try:
            return self._whole.label_index(str(int(answer) if isinstance(answer, bool) else answer))
        except MootcourtError:
            raise ValueError from None  # Its message might quote a case.

    def _from_probabilities(self, shares: Scores) -> Scores:
        is_whole = self._whole.questions or abs(shares.sum() - 1) <= _ROUNDING
        if not (is_whole and ((shares >= 0) & (shares <= 1 + 1e-6)).all()):
            raise MootcourtError(
                "The function's scores are not probabilities: each is from 0 to 1 and, unless "
                "several labels can apply, they add up to 1."
            )
        with np.errstate(divide="ignore"):
            against = np.log1p(-shares.clip(max=1)) if self._whole.questions else 0
            return np.asarray((np.log(shares) - against).clip(LEAST_LOGIT, -LEAST_LOGIT))
