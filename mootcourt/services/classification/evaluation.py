"""Scoring a model on labelled cases, beside its baselines."""

from collections.abc import Callable, Sequence

import numpy as np

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment import metrics
from core.judgment.card import Evaluation
from core.judgment.folder import BASELINE, fingerprint, load_model, read_seen
from core.judgment.protocol import Classifier, Scores
from core.progress import Progress
from mootcourt.services.models.models import Model

OnProblem = Callable[[Case, MootcourtError], None]

_CASES_A_STEP = 8


def evaluate(
    model: Model, cases: Sequence[Case], progress: Progress, on_problem: OnProblem
) -> list[Evaluation]:
    """Scores on all the cases, then on each subset. A bad case goes to `on_problem` instead."""
    usable, texts, labels = [], [], []
    for case in cases:
        try:
            text = case.given(model.card.data.rule)
            labels.append(model.card.label_index(case.required_label()))
            usable.append(case)
            texts.append(text)
        except MootcourtError as error:
            on_problem(case, error)
    if not usable:
        raise MootcourtError("No case has both a text and a label that the model knows.")

    truth, whole = np.array(labels), [case.document().text for case in usable]
    scores = score_texts(model.classifier, whole, "Scoring cases", progress)
    linear = None
    if (model.folder / BASELINE).is_dir():
        linear = score_texts(
            load_model(model.folder / BASELINE), whole, "Scoring the baseline", progress
        )
    trained_on = read_seen(model.folder)
    seen = np.array([fingerprint(text) in trained_on for text in texts])

    subsets = np.array([case.subset or "" for case in usable])
    masks = [("all cases", np.ones(len(usable), bool))]
    masks += [(name, subsets == name) for name in sorted(set(subsets.tolist()) - {""})]
    return [
        metrics.evaluate(
            name, truth[mask], scores[mask], None if linear is None else linear[mask], seen[mask]
        )
        for name, mask in masks
    ]


def score_texts(classifier: Classifier, texts: list[str], stage: str, progress: Progress) -> Scores:
    rows = []
    for first in range(0, len(texts), _CASES_A_STEP):
        progress(stage, first, len(texts))
        rows.append(classifier.score(texts[first : first + _CASES_A_STEP]))
    return np.concatenate(rows)
