"""Scoring a model on labelled cases, beside its baselines."""

from collections.abc import Callable, Sequence
from itertools import compress

import numpy as np

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment import metrics
from core.judgment.card import Evaluation
from core.judgment.external.black_box import Answer
from core.judgment.folder import fingerprint
from core.judgment.protocol import Classifier
from core.progress import Progress
from mootcourt.services.models import models
from mootcourt.services.models.models import Model

OnProblem = Callable[[Case, MootcourtError], None]

_CASES_A_STEP = 8


def evaluate(
    model: Model, cases: Sequence[Case], progress: Progress, on_problem: OnProblem
) -> list[Evaluation]:
    """Scores on all the cases, then on each subset. A bad case goes to `on_problem` instead."""
    card, usable, labels = model.card, [], []
    for case in cases:
        try:
            case.given(card.data.rule)
            labels.append(card.truth(case.required_label()))
            usable.append(case)
        except MootcourtError as error:
            on_problem(case, error)
    answers = score_each(
        model.classifier, [c.document().text for c in usable], "Scoring cases", progress
    )
    for case, answer in zip(usable, answers, strict=True):
        if isinstance(answer, MootcourtError):
            on_problem(case, answer)
    is_answered = [not isinstance(answer, MootcourtError) for answer in answers]
    if not (usable := list(compress(usable, is_answered))):
        raise MootcourtError(
            "No case has a text that the model answers, and a label that it knows."
        )
    truth, scores = (np.array(list(compress(rows, is_answered))) for rows in (labels, answers))
    linear = None
    if model.baseline:
        baseline = models.load(str(model.baseline)).asking(card.asked.label if card.asked else None)
        whole = [case.document().text for case in usable]
        linear = card.answers(
            np.array(score_each(baseline.classifier, whole, "Scoring the baseline", progress))
        )
    trained_on = model.trained_on()
    seen = np.array([fingerprint(case.given(card.data.rule)) in trained_on for case in usable])
    subsets = np.array([case.subset or "" for case in usable])
    masks = [("all cases", np.ones(len(usable), bool))]
    masks += [(name, subsets == name) for name in sorted(set(subsets.tolist()) - {""})]
    return [
        metrics.evaluate(
            card,
            name,
            truth[mask],
            scores[mask],
            None if linear is None else linear[mask],
            seen[mask],
        )
        for name, mask in masks
    ]


def score_each(
    classifier: Classifier, texts: list[str], stage: str, progress: Progress
) -> list[Answer]:
    """A text that the model cannot answer does not stop the others."""

    def score(some: list[str]) -> list[Answer]:
        try:
            return list(classifier.score(some))
        except MootcourtError as error:
            return [score([text])[0] for text in some] if some[1:] else [error]

    answers = []
    for first in range(0, len(texts), _CASES_A_STEP):
        progress(stage, first, len(texts))
        answers += score(texts[first : first + _CASES_A_STEP])
    return answers
