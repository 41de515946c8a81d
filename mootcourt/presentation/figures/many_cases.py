"""Charts about a data set, a training or a report."""

from collections.abc import Mapping, Sequence
from itertools import pairwise

from core.curves import Metrics
from core.datasets.audit.report import Lengths
from core.sensitivity.report import Finding
from mootcourt.presentation.figures.figure import (
    SERIES,
    Figure,
    guide,
    layer,
    number,
    series,
    share,
    whole,
)


def accuracy_curves(accuracies: Mapping[str, Sequence[float]], majority: float) -> Figure:
    """Each model's accuracy with 0, 1, 2, … changes allowed."""
    rows = [
        {"model": name, "changes allowed": changes, "accuracy": accuracy}
        for name, curve in accuracies.items()
        for changes, accuracy in enumerate(curve)
    ]
    across = whole("changes allowed", title=["changes allowed", "(dotted: the commonest label)"])
    lines = layer("line", x=across, y=share("accuracy"), color=series("model"))
    layout = {"layer": [lines, guide("y", majority)], "height": 340}
    return Figure("Accuracy by the changes allowed", rows, layout)


def forest_plot(by_model: Mapping[str, Sequence[Finding]]) -> Figure:
    rows = [
        {"model": model, "test": test.name, "difference": 100 * test.difference}
        | {"low": 100 * ends[0], "high": 100 * ends[1], "is sensitive": bool(test.is_sensitive)}
        for model, tests in by_model.items()
        for test in tests
        if test.difference is not None and (ends := test.difference_interval)
    ]
    place = {"y": {"field": "test", "sort": None, "title": None}, "color": series("model")}
    place["yOffset"] = {"field": "model", "sort": None}
    title = ["points beyond the control", "(filled: sensitive)"]
    filled = {"condition": {"test": "datum['is sensitive']", "value": 1}, "value": 0}
    look = {"size": 70, "filled": True, "opacity": 1, "strokeWidth": 1.5}
    ring = series("model") | {"legend": None}
    layers = [
        layer("rule", x=number("low", title=title), x2={"field": "high"}, **place),
        layer("point", look, x=number("difference"), fillOpacity=filled, stroke=ring, **place),
        guide("x", 0),
    ]
    height = 110 + len({row["test"] for row in rows}) * (18 + 6 * len(by_model))
    return Figure("What the answer moves with", rows, {"layer": layers, "height": height})


def lengths(found: Lengths) -> Figure:
    rows = [
        {"label": label, "from": start, "to": end, "cases": cases}
        for label, counts in found.counts.items()
        for (start, end), cases in zip(pairwise(found.bin_edges), counts, strict=True)
    ]
    across = number("from", bin="binned", title="words (the last bar holds all longer cases)")
    bars = layer("bar", x=across, x2={"field": "to"}, y=number("cases"), color=series("label"))
    return Figure("The lengths of the cases", rows, bars | {"height": 280})


def training_curve(points: Mapping[int, Metrics], metric: str) -> Figure:
    rows = [{"step": step, "value": own[metric]} for step, own in points.items() if metric in own]
    look = {"color": SERIES[0], "point": len(rows) <= 20 and {"color": SERIES[0]}}
    upward = number("value", title=metric, scale={"zero": False}, axis={"format": ".3~r"})
    return Figure(metric, rows, layer("line", look, x=whole("step"), y=upward) | {"height": 190})
