"""From each model's answers, case by case, to a report's lines."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from core.estimate import Estimate
from core.judgment.metrics import Labels, share_interval
from core.judgment.protocol import Mask
from core.robustness.report import ALL_CASES, MAJORITY, BlackBoxCheck, Line, Score

_RESAMPLES = 2000


@dataclass(frozen=True)
class Exam:
    """Test cases, in the order in which they are attacked: an attack takes the first few."""

    data: str
    labels: Sequence[str]
    truth: Labels
    subsets: NDArray[np.str_]


@dataclass(frozen=True)
class Answers:
    """One model's labels for the test cases, as far as each kind of question went."""

    model: str
    clean: Labels
    counterpart: str | None = None
    method: str | None = None
    is_smoke_run: bool = False
    made: str = ""
    fresh: Labels | None = None
    edits: Labels | None = None
    """Those of each fresh attack."""
    replayed: Labels | None = None
    black_box: Mask | None = None
    """For some cases that held, whether an attack without gradients flipped them."""


def lines_for(cases: Exam, runs: Sequence[Answers], max_edits: int) -> Iterator[Line]:
    """Runs that differ only in their seed share a line."""
    kinds: dict[tuple[str, str | None], list[Answers]] = defaultdict(list)
    for run in runs:
        kinds[run.model, run.method].append(run)
    masks = {ALL_CASES: np.ones(len(cases.truth), bool)}
    masks |= {name: cases.subsets == name for name in sorted(set(cases.subsets.tolist()) - {""})}

    for subset, mask in masks.items():
        if subset != ALL_CASES and len(set(cases.truth[mask].tolist())) < 2:
            continue
        # Nothing can move it, so under attack it scores what it scores on the attacked cases.
        commonest = np.full_like(cases.truth, np.bincount(cases.truth[mask]).argmax())
        attacked = max((len(run.fresh) for run in runs if run.fresh is not None), default=0)
        majority = Answers(MAJORITY, commonest, fresh=commonest[:attacked])
        for first, *others in [*kinds.values(), [majority]]:
            seeds = [first, *others]
            natural = kinds.get((first.model, "natural"), []) if first.method != "natural" else []
            yield Line(
                data=cases.data,
                subset=subset,
                model=first.model,
                counterpart=first.counterpart,
                method=first.method,
                seeds=len(seeds),
                is_smoke_run=first.is_smoke_run,
                made=first.made,
                clean=_score(cases, mask, _stack(seeds, "clean"), _stack(natural, "clean")),
                fresh=_score(cases, mask, _stack(seeds, "fresh"), _stack(natural, "fresh")),
                replayed=_score(cases, mask, _stack(seeds, "replayed"), _stack(natural, "fresh")),
                curve=_curve(cases.truth, mask, seeds, max_edits),
                black_box=_black_box(seeds) if subset == ALL_CASES else None,
            )


def _stack(runs: Sequence[Answers], field: str) -> Labels | None:
    rows = [row for run in runs if (row := getattr(run, field)) is not None]
    return np.stack(rows) if rows else None


def _score(
    cases: Exam, mask: Mask, predicted: Labels | None, natural: Labels | None
) -> Score | None:
    if predicted is None or not (chosen := np.flatnonzero(mask[: predicted.shape[1]])).size:
        return None
    truth, predicted, count = cases.truth[chosen], predicted[:, chosen], len(chosen)
    # The first row counts each case once; the others are the bootstrap's.
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, _RESAMPLES)
    weights = np.vstack([np.ones(count), draws]).astype(np.float32)
    measures = _measures(truth, predicted, weights)
    gains = (
        [None, None]
        if natural is None
        else [
            Estimate(
                value=gain[0], low=np.percentile(gain[1:], 2.5), high=np.percentile(gain[1:], 97.5)
            )
            for gain in measures - _measures(truth, natural[:, chosen], weights)
        ]
    )
    is_right = predicted == truth
    low, high = share_interval(round(is_right.mean() * count), count)
    return Score(
        cases=count,
        accuracy=Estimate(value=is_right.mean(), low=low, high=high),
        macro_f1=measures[1, 0],
        recalls={cases.labels[x]: is_right[:, truth == x].mean() for x in np.unique(truth)},
        accuracy_gain=gains[0],
        macro_f1_gain=gains[1],
    )


def _measures(
    truth: Labels, predicted: Labels, weights: NDArray[np.float32]
) -> NDArray[np.float64]:
    """Accuracy and macro-F1, as the mean over seeds, under each row of weights."""
    one_hot, by_seed = np.eye(max(truth.max(), predicted.max()) + 1, dtype=np.float32), []
    for row in predicted:
        hits = weights @ (one_hot[truth] * one_hot[row])
        mentions = weights @ (one_hot[truth] + one_hot[row])
        f1 = (2 * hits / np.maximum(mentions, 1)).sum(1) / (mentions > 0).sum(1)
        by_seed.append([hits.sum(1) / len(truth), f1])
    return np.asarray(np.mean(by_seed, 0, dtype=np.float64))


def _curve(truth: Labels, mask: Mask, runs: Sequence[Answers], max_edits: int) -> list[float]:
    fresh, edits, clean = (_stack(runs, field) for field in ("fresh", "edits", "clean"))
    if fresh is None or edits is None or clean is None:
        return []
    chosen = np.flatnonzero(mask[: fresh.shape[1]])
    was_right, held = clean[:, chosen] == truth[chosen], fresh[:, chosen] == truth[chosen]
    return [
        float((held | (was_right & (allowed < edits[:, chosen]))).mean())
        for allowed in range(max_edits + 1 if len(chosen) else 0)
    ]


def _black_box(runs: Sequence[Answers]) -> BlackBoxCheck | None:
    flips = [flip for run in runs if run.black_box is not None for flip in run.black_box]
    return BlackBoxCheck(attacks=len(flips), flipped=sum(flips)) if flips else None
