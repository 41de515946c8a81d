"""Small models that see one side of a case. Each is scored by cross-validation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.linear_model import SGDClassifier
from sklearn.metrics import recall_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from sklearn.tree import DecisionTreeClassifier

from core.datasets.audit.report import Probe, View
from core.estimate import Labels

FOLDS = 3

# Standard errors above chance. Five probes then raise about one false alarm in 10,000 audits.
_SIGNIFICANT = 4.1


@dataclass(frozen=True)
class Sample:
    truth: Labels
    labels: Sequence[str]
    subsets: NDArray[np.str_]

    def by_words(self, view: View, matrix: csr_array, evidence: str = "") -> Probe:
        if not matrix.shape[1]:
            return self._score(view, np.zeros_like(self.truth), evidence)
        model = SGDClassifier(
            alpha=3e-4, class_weight="balanced", max_iter=15, tol=None, random_state=0
        )
        features = TfidfTransformer().fit_transform(matrix)
        return self._score(view, self._predict(model, features), evidence)

    def by_measures(self, view: View, features: NDArray[Any], names: Sequence[str]) -> Probe:
        """With the one question that best divides the labels as its evidence."""
        options = {"class_weight": "balanced", "random_state": 0, "min_samples_leaf": 0.02}
        predicted = self._predict(DecisionTreeClassifier(max_depth=4, **options), features)
        stump = DecisionTreeClassifier(max_depth=1, **options).fit(features, self.truth).tree_
        if stump.node_count == 1:
            return self._score(view, predicted, "")
        is_above = features[:, stump.feature[0]] > stump.threshold[0]
        shares = [
            np.bincount(self.truth[side], minlength=len(self.labels)) / side.sum()
            for side in (is_above, ~is_above)
        ]
        label = int(np.argmax(shares[0] - shares[1]))
        return self._score(
            view,
            predicted,
            f"Where {names[stump.feature[0]]} is above {stump.threshold[0]:,.4g}, "
            f"{shares[0][label]:.0%} of cases are “{self.labels[label]}”; "
            f"elsewhere {shares[1][label]:.0%} are.",
        )

    def _predict(self, model: Any, features: Any) -> Labels:
        folds = StratifiedKFold(FOLDS, shuffle=True, random_state=0)
        return np.asarray(cross_val_predict(model, features, self.truth, cv=folds))

    def _score(self, view: View, predicted: Labels, evidence: str) -> Probe:
        counts, chance = np.bincount(self.truth), 1 / len(self.labels)
        score = _balanced_accuracy(self.truth, predicted)
        # If the predictions told nothing, each label's recall would be the share that they give it.
        given = np.bincount(predicted, minlength=len(counts)) / len(predicted)
        error = np.sqrt((given * (1 - given) / counts).sum()) / len(counts)
        masks = {name: self.subsets == name for name in sorted(set(self.subsets.tolist()) - {""})}
        return Probe(
            view=view,
            balanced_accuracy=score,
            chance=chance,
            is_significant=bool(score - chance > max(_SIGNIFICANT * error, 1e-9)),
            by_subset={
                name: _balanced_accuracy(self.truth[mask], predicted[mask])
                for name, mask in masks.items()
                if len(set(self.truth[mask].tolist())) == len(self.labels)
            },
            evidence=evidence,
        )


def _balanced_accuracy(truth: Labels, predicted: Labels) -> float:
    return float(recall_score(truth, predicted, labels=np.unique(truth), average="macro"))
