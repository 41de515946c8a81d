"""Fitting the tagger of sentence roles, and scoring it on judgments that it has not seen."""

from collections.abc import Sequence

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold

from core.estimate import Labels
from core.summaries.roles import Tagger
from core.summaries.source import Numbers

Judgment = tuple[Numbers, Labels]
"""Its sentences' features and roles."""

_FOLDS = 7


def fit_tagger(judgments: Sequence[Judgment]) -> Tagger:
    rows, roles = map(np.concatenate, zip(*judgments, strict=True))
    fit = LogisticRegression(max_iter=1000).fit(rows, roles)
    return Tagger(np.ascontiguousarray(fit.coef_.T, np.float32), fit.intercept_.astype(np.float32))


def cross_validated(judgments: Sequence[Judgment]) -> Numbers:
    """Each sentence's chances, from a tagger that saw none of its judgment."""
    found = list[Numbers]()
    for seen, unseen in KFold(_FOLDS).split(judgments):
        tagger = fit_tagger([judgments[number] for number in seen])
        found += [tagger.chances(judgments[number][0]) for number in unseen]
    return np.concatenate(found)
