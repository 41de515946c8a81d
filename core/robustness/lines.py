"""From each model's answers, case by case, to a report's lines."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from core.attacks.levels import CONDITIONS, Condition
from core.attacks.statistics import survivals
from core.estimate import Estimate, Labels
from core.judgment.metrics import share_interval, weighted_measures
from core.judgment.scores import Mask
from core.robustness.report import ALL_CASES, MAJORITY, BlackBoxCheck, Line, Score, UnderAttack
from core.robustness.worst_case import WorstCase

_RESAMPLES = 2000


@dataclass(frozen=True)
class EvaluationSet:
    """Test cases, in the order in which they are attacked: an attack takes the first few."""

    data: str
    labels: Sequence[str]
    truth: Labels
    subsets: NDArray[np.str_]


@dataclass(frozen=True)
class Predictions:
    """One model's labels for the test cases, as far as each kind of question went."""

    model: str
    clean: Labels
    counterpart: str | None = None
    method: str | None = None
    is_smoke_run: bool = False
    made: str = ""
    attacked: Mapping[Condition, WorstCase] = field(default_factory=dict)
    replayed: Labels | None = None
    name: str | None = None
    series: str = ""
    """Equal for runs that differ in their seed alone."""
    natural: str | None = None
    """The series that its gains are measured from."""


def lines_for(cases: EvaluationSet, runs: Sequence[Predictions], max_edits: int) -> Iterator[Line]:
    """Runs that differ only in their seed share a line."""
    kinds: dict[str | None, list[Predictions]] = defaultdict(list)
    for run in runs:
        kinds[run.series].append(run)
    masks = {ALL_CASES: np.ones(len(cases.truth), bool)}
    masks |= {name: cases.subsets == name for name in sorted(set(cases.subsets.tolist()) - {""})}

    for subset, mask in masks.items():
        if subset != ALL_CASES and len(set(cases.truth[mask].tolist())) < 2:
            continue
        # Nothing can move it, so under attack it scores what it scores on the attacked cases.
        commonest = np.full_like(cases.truth, np.bincount(cases.truth[mask]).argmax())
        unmoved = {
            level: WorstCase(commonest[: len(worst.answers)], np.zeros_like(worst.changes))
            for run in runs
            for level, worst in run.attacked.items()
        }
        for seeds in [*kinds.values(), [Predictions(MAJORITY, commonest, attacked=unmoved)]]:
            first = seeds[0]
            natural = kinds.get(first.natural, [])
            under = {
                level: _under(cases, subset, mask, level, seeds, natural, max_edits)
                for level in CONDITIONS
            }
            unguarded = under.pop("unguarded")
            replayed = [run.replayed for run in seeds if run.replayed is not None]
            yield Line(
                data=cases.data,
                subset=subset,
                model=first.model,
                names=tuple(run.name for run in seeds if run.name),
                counterpart=first.counterpart,
                method=first.method,
                seeds=len(seeds),
                is_smoke_run=first.is_smoke_run,
                made=first.made,
                clean=_score(
                    cases, mask, [run.clean for run in seeds], [run.clean for run in natural]
                ),
                fresh=unguarded and unguarded.score,
                replayed=_score(cases, mask, replayed, _predictions(natural, "unguarded")),
                curve=unguarded.curve if unguarded else [],
                black_box=unguarded and unguarded.black_box,
                guarded={level: found for level, found in under.items() if found},
            )


def _predictions(runs: Sequence[Predictions], level: Condition) -> list[Labels]:
    return [run.attacked[level].answers for run in runs if level in run.attacked]


def _under(
    cases: EvaluationSet,
    subset: str,
    mask: Mask,
    level: Condition,
    seeds: Sequence[Predictions],
    natural: Sequence[Predictions],
    max_edits: int,
) -> UnderAttack | None:
    if not (score := _score(cases, mask, _predictions(seeds, level), _predictions(natural, level))):
        return None
    worst = [run.attacked[level] for run in seeds]
    chosen = np.flatnonzero(mask[: len(worst[0].answers)])
    held = np.stack([w.answers[chosen] for w in worst]) == cases.truth[chosen]
    changes = np.stack([w.changes[chosen] for w in worst])
    curve = survivals(np.where(held, np.inf, changes).ravel(), max_edits).mean(1).tolist()
    flips = [flip for w in worst if w.black_box is not None for flip in w.black_box]
    is_checked = flips and subset == ALL_CASES
    check = BlackBoxCheck(attacks=len(flips), flipped=sum(flips)) if is_checked else None
    return UnderAttack(score=score, curve=curve, black_box=check)


def _score(
    cases: EvaluationSet, mask: Mask, by_seed: Sequence[Labels], natural: Sequence[Labels]
) -> Score | None:
    if not by_seed or not (chosen := np.flatnonzero(mask[: len(by_seed[0])])).size:
        return None
    truth, predicted, count = cases.truth[chosen], np.stack(by_seed)[:, chosen], len(chosen)
    # The first row counts each case once; the others are the bootstrap's.
    draws = np.random.default_rng(0).multinomial(count, [1 / count] * count, _RESAMPLES)
    weights = np.vstack([np.ones(count), draws]).astype(np.float32)
    measures = weighted_measures(truth, predicted, weights)
    gains = (
        [None, None]
        if not natural
        else [
            Estimate(
                value=gain[0], low=np.percentile(gain[1:], 2.5), high=np.percentile(gain[1:], 97.5)
            )
            for gain in measures - weighted_measures(truth, np.stack(natural)[:, chosen], weights)
        ]
    )
    is_right = predicted == truth
    low, high = share_interval(round(is_right.mean() * count), count)
    return Score(
        cases=count,
        accuracy=Estimate(value=is_right.mean(), low=low, high=high),
        macro_f1=measures[1, 0],
        recalls={
            cases.labels[x]: is_right[:, truth == x].mean() for x in np.unique(truth).tolist()
        },
        accuracy_gain=gains[0],
        macro_f1_gain=gains[1],
    )
