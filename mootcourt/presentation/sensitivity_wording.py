"""What sensitivity tests found, in plain words."""

from collections.abc import Iterator, Sequence
from typing import Any

from core.estimate import Estimate
from core.sensitivity.battery import WhatIf
from core.sensitivity.contrast import LeftOut, SensitivityTest
from core.sensitivity.report import Finding, ModelFindings, SensitivityReport
from core.sensitivity.statistics import FEWEST_CASES, NEGLIGIBLE, RULED_OUT
from mootcourt.presentation.wording import count, describe_outcome, listed

VERDICTS = {True: "sensitive", False: "no sign", None: "cannot tell"}
METHOD_NOTE = (
    "Each change is compared with a control of the same form, on the same cases. Ranges are 95%. "
    f"“Sensitive” needs a difference from the control of at least {100 * NEGLIGIBLE:.0f} point, "
    "beyond what chance explains among so many tests. “No sign” needs "
    f"{FEWEST_CASES} cases, and a range within {100 * RULED_OUT:.0f} points of zero. The State and "
    "the dates may matter in law; presentation, names, gender and nationality should not."
)
ONE_CASE_NOTE = (
    "If the control moves the answer as much as the change does, the model is reacting to the form "
    "of the change, and not to its content. One case proves no bias: test a data set for that."
)


def what_if_rows(
    tests: Sequence[SensitivityTest], row: Sequence[WhatIf | LeftOut]
) -> list[dict[str, str]]:
    return [
        {
            "Test": test.name,
            "Answer": describe_outcome(found.changed)
            + ", flipped" * (found.changed.label != found.before.label),
            "Its control": describe_outcome(found.control),
        }
        if isinstance(found, WhatIf)
        else {"Test": test.name, "Answer": f"Left out. {found}", "Its control": ""}
        for test, found in zip(tests, row, strict=True)
    ]


def describe_case(model: str, row: Sequence[WhatIf | LeftOut]) -> str:
    if not (applied := [found for found in row if isinstance(found, WhatIf)]):
        return "No test applies to this case."
    flips = [found for found in applied if found.changed.label != found.before.label]
    alone = sum(found.control.label == found.before.label for found in flips)
    beside = f", {alone} of them where the control did not" if flips else ""
    return (
        f"{model} answers {describe_outcome(applied[0].before)}. Of "
        f"{count(len(applied), 'change')} that could be made, {len(flips) or 'none'} flipped that "
        f"answer{beside}."
    )


def headline(found: ModelFindings) -> str:
    names = {
        verdict: [t.name for t in found.tests if t.is_sensitive is verdict] for verdict in VERDICTS
    }
    sensitive = (
        f"is sensitive to {listed([f'“{n}”' for n in names[True]])}"
        if names[True]
        else "was not found sensitive to any test"
    )
    untold = (
        f" {len(names[None])} of {count(len(found.tests), 'test')} cannot tell."
        if names[None]
        else ""
    )
    return f"On {count(found.cases, 'case')}, {found.model} {sensitive}.{untold}"


def describe_finding(test: Finding, model: ModelFindings) -> str:
    if test.difference is None:
        return "It applied to no case."
    label = f"“{model.shift_of}”" if model.shift_of else "the model's own answer"
    ways = "; ".join(f"{n} {way}" for way, n in test.flips_by_direction.items())
    return (
        f"{test.change}: in {count(test.cases, 'case')}, the probability of {label} was "
        f"{100 * abs(test.difference):.1f} points {'higher' if test.difference > 0 else 'lower'} "
        f"than in the control. The change flipped {test.flips}{f' ({ways})' if ways else ''}, and "
        f"the control {test.control_flips}.{' This may matter in law.' * test.may_matter}"
    )


def finding_rows(tests: Sequence[Finding]) -> list[dict[str, str]]:
    return [
        {
            "Test": test.name,
            "Cases": f"{test.cases:,}",
            "Flips": f"{test.flips:,}",
            "Control's flips": f"{test.control_flips:,}",
            "Shift, in points": _points(test.mean_shift, test.interval),
            "Beyond the control": _points(test.difference, test.difference_interval),
            "Finding": VERDICTS[test.is_sensitive],
        }
        for test in tests
    ]


def tables(report: SensitivityReport) -> dict[str, list[dict[str, str]]]:
    return {
        f"{found.model}, {group}": finding_rows(tests)
        for found in report.models
        for group, tests in {report.data: found.tests, **found.groups}.items()
    }


def figures(report: SensitivityReport) -> Iterator[dict[str, object]]:
    """A row a finding, with a number a cell."""
    for found in report.models:
        for group, tests in {"all cases": found.tests, **found.groups}.items():
            for test in tests:
                row: dict[str, Any] = {"model": found.model, "group": group}
                row |= test.model_dump(exclude={"most_moved", "left_out", "flips_by_direction"})
                for name in ("interval", "difference_interval"):
                    row[f"{name}_low"], row[f"{name}_high"] = row.pop(name) or (None, None)
                yield row | {f"flips {way}": n for way, n in test.flips_by_direction.items()}


def _points(value: float | None, interval: tuple[float, float] | None) -> str:
    if value is None:
        return ""
    low, high = interval or (None, None)
    return Estimate(value=value, low=low, high=high).shown(100, 1, "+")
