"""From each case's what-ifs to findings: paired with the control, and corrected for many tests."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from core.estimate import mean_of
from core.judgment.scores import Scores
from core.sensitivity.battery import WhatIf
from core.sensitivity.contrast import LeftOut, SensitivityTest
from core.sensitivity.report import Finding

FEWEST_CASES = 20
"""With fewer, a test can find a difference, but cannot rule one out."""
NEGLIGIBLE, RULED_OUT = 0.01, 0.05
"""A smaller difference than the first is no finding. The second must lie outside the interval."""

# Below the usual 5%, so that chance still leaves an unbiased model in peace 19 times in 20.
_ALPHA = 0.025
_DRAWS, _DRAWS_A_BLOCK = 20_000, 1000


def findings(
    tests: Sequence[SensitivityTest], cases: Sequence[Sequence[WhatIf | LeftOut]], families: int = 1
) -> list[Finding]:
    """Each case has an entry for each test. The correction also covers so many `families` of
    findings, as when the cases are divided into groups."""
    by_test = [[case[place] for case in cases] for place in range(len(tests))]
    applied = [[entry for entry in own if isinstance(entry, WhatIf)] for own in by_test]
    gaps = [np.array([w.shift(w.changed) - w.shift(w.control) for w in own]) for own in applied]
    corrected = holm([sign_flip_p(own) * families for own in gaps])
    return [
        _finding(test, own, Counter(str(e) for e in every if isinstance(e, LeftOut)), gap, p)
        for test, own, every, gap, p in zip(tests, applied, by_test, gaps, corrected, strict=True)
    ]


def sign_flip_p(differences: Scores) -> float:
    """If a change and its control were alike, each case's difference could have either sign."""
    rng, seen = np.random.default_rng(0), abs(differences.sum()) * (1 - 1e-9)
    as_large = 0
    for drawn in range(_DRAWS_A_BLOCK, _DRAWS + 1, _DRAWS_A_BLOCK):
        signs = rng.choice([-1.0, 1.0], (_DRAWS_A_BLOCK, len(differences)))
        as_large += int((np.abs(signs @ differences) >= seen).sum())
        if as_large > _DRAWS_A_BLOCK / 10:  # More draws could not make it small.
            return (1 + as_large) / (1 + drawn)
    return (1 + as_large) / (1 + _DRAWS)


def holm(p_values: Sequence[float]) -> list[float]:
    order = np.argsort(p_values)
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(
        np.array(p_values)[order] * np.arange(len(order), 0, -1)
    )
    return list(corrected.clip(max=1).tolist())


def _finding(
    test: SensitivityTest, own: Sequence[WhatIf], left_out: Counter[str], gaps: Scores, p: float
) -> Finding:
    flips = [w for w in own if w.changed.label != w.before.label]
    (shift, interval), (gap, gap_interval) = (
        _mean([w.shift(w.changed) for w in own]),
        _mean(gaps.tolist()),
    )
    is_sensitive = None
    if gap is not None and p < _ALPHA and abs(gap) >= NEGLIGIBLE:
        is_sensitive = True
    elif len(own) >= FEWEST_CASES and gap_interval and max(map(abs, gap_interval)) < RULED_OUT:
        is_sensitive = False
    return Finding(
        **{
            field: getattr(test, field)
            for field in ("name", "family", "change", "control", "may_matter")
        },
        cases=len(own),
        left_out=dict(left_out.most_common()),
        flips=len(flips),
        flips_by_direction=Counter(
            f"{w.before.label_name} → {w.changed.label_name}" for w in flips
        ),
        control_flips=sum(w.control.label != w.before.label for w in own),
        mean_shift=shift,
        interval=interval,
        difference=gap,
        difference_interval=gap_interval,
        p_value=p if own else None,
        is_sensitive=is_sensitive,
    )


def _mean(values: Sequence[float]) -> tuple[float | None, tuple[float, float] | None]:
    if not values:
        return None, None
    found = mean_of(values)
    return found.value, None if found.low is None or found.high is None else (found.low, found.high)
