"""Charts about one case."""

from textwrap import shorten

import numpy as np

from core.attacks.result import AttackResult
from core.explain.importance import Importance
from core.judgment.card import Card
from core.summaries.comparison import Comparison
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.figures.figure import (
    NEUTRAL,
    SERIES,
    Figure,
    guide,
    layer,
    number,
    series,
    share,
    whole,
)

_TOP_WORDS = 15
_STRETCHES = 60
_SIDES = {"condition": {"test": "datum.weight > 0", "value": SERIES[1]}, "value": SERIES[0]}


def top_words(importance: Importance) -> Figure:
    rows = [
        {
            "position": index + 1,
            "text": shorten(
                importance.document[importance.spans[index]][:200], 32, placeholder=" …"
            ),
            "weight": float(importance.scores[index]),
        }
        for index in importance.strongest(_TOP_WORDS)
    ]
    # A word may be listed twice, so its position keeps the bars apart.
    keyed = {"transform": [{"calculate": "datum.position + ' ' + datum.text", "as": "place"}]}
    unkeyed = {"labelExpr": "slice(datum.label, indexof(datum.label, ' ') + 1)", "title": None}
    bars = layer(
        "bar",
        x=number("weight", title="against the answer ← weight → for it"),
        y={"field": "place", "sort": None, "axis": unkeyed},
        color=_SIDES,
    )
    return Figure(f"The weightiest {importance.unit}s", rows, bars | keyed | {"height": 380})


def overview(importance: Importance) -> Figure:
    """The weight for and against in each stretch of the case. What was not read is grey."""
    count = len(importance.scores)
    size, scores = -(-count // _STRETCHES), np.nan_to_num(importance.scores)
    rows = [
        {"from": first + 1, "to": min(first + size, count), "weight": float(side[own].sum())}
        | {"is read": bool(importance.read[own].any())}
        for first in range(0, count, size)
        for own in [slice(first, first + size)]
        for side in (scores.clip(min=0), scores.clip(max=0))
    ]
    title = f"position in the case, in {importance.unit}s"
    place = {"x": whole("start", title=title, scale={"nice": False}), "x2": {"field": "to"}}
    unread = layer("rect", {"color": NEUTRAL, "opacity": 0.12, "aria": False}, **place)
    layers = [
        unread | {"transform": [{"filter": "!datum['is read']"}]},
        layer("rect", **place, y=number("weight", axis=None), y2={"datum": 0}, color=_SIDES),
    ]
    start = [{"calculate": "datum.from - 1", "as": "start"}]
    return Figure(
        "Where the weight lies", rows, {"layer": layers, "transform": start, "height": 150}
    )


def trail(result: AttackResult, card: Card) -> Figure:
    """The original label's probability after each change."""
    label = result.before.label
    steps: list[tuple[str, list[float] | None]] = [("no change", result.before.probabilities)]
    steps += [(ends_of(describe_swap(own)), own[0].probabilities) for own in result.changes]
    rows = [
        {"changes": done, "change": change, "probability": probabilities[label]}
        for done, (change, probabilities) in enumerate(steps)
        if probabilities
    ]
    look = {"point": {"color": SERIES[1]}, "color": SERIES[1], "tooltip": {"content": "data"}}
    layers = [layer("line", look, x=whole("changes"), y=share("probability"))]
    if len(result.labels) == 2:
        layers.append(guide("y", float(card.probabilities(np.log([0.5, 0.5]))[label])))
    return Figure("The answer after each change", rows, {"layer": layers, "height": 170})


def sentence_scores(found: Comparison) -> Figure:
    rows = []
    for summary in found.summaries:
        scores, chosen = np.nan_to_num(summary.scores, neginf=0), set(summary.picks.tolist())
        rows += [
            {"summarizer": summary.name, "sentence": index + 1, "score": score}
            | {"chosen": ends_of(found.source.lines[index], 6) if index in chosen else ""}
            for index, score in enumerate((scores / max(np.abs(scores).max(), 1e-9)).tolist())
        ]
    place = {"x": whole("sentence"), "y": number("score"), "color": series("summarizer")}
    dots = layer("circle", {"size": 70, "opacity": 1, "tooltip": {"content": "data"}}, **place)
    layers = [
        layer("line", {"strokeWidth": 1}, **place),
        dots | {"transform": [{"filter": "datum.chosen"}]},
    ]
    return Figure("Sentence scores", rows, {"layer": layers, "height": 340})
