"""Plotly charts. Plotly reads HTML in its labels, so users' words are escaped."""

from html import escape
from itertools import cycle
from textwrap import shorten

import numpy as np
import plotly.graph_objects as go
import streamlit as st
from plotly.subplots import make_subplots

from core.attacks.result import AttackResult
from core.curves import Metrics
from core.explain.importance import Importance
from core.judgment.card import Card
from core.summaries.comparison import Comparison
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.markup import SERIES

_FOR, _AGAINST, _NEUTRAL = "#e68c00", "#288cdc", "#8a8a8a"
_TOP_WORDS = 15
_STRETCHES = 60
_CURVES_ACROSS = 3


def show(
    figure: go.Figure, height: int, legend: bool = False, top: int = 8, key: str | None = None
) -> None:
    figure.update_layout(
        height=height, margin={"l": 0, "r": 8, "t": top, "b": 0}, showlegend=legend
    )
    figure.update_layout(legend={"orientation": "h", "y": 1, "yanchor": "bottom"})
    figure.update_xaxes(fixedrange=True).update_yaxes(fixedrange=True)
    st.plotly_chart(figure, config={"displayModeBar": False}, key=key)


def plain(words: str) -> str:
    return escape(words, quote=False)


def top_words(importance: Importance, unit: str) -> None:
    document, indexes = importance.document, importance.strongest(_TOP_WORDS)
    scores = importance.scores[indexes]
    bars = go.Bar(
        x=scores,
        y=list(range(len(indexes))),
        orientation="h",
        marker_color=[_FOR if score > 0 else _AGAINST for score in scores],
        customdata=[index + 1 for index in indexes],
        hovertemplate=importance.unit + " %{customdata:,}: %{x:+.3g}<extra></extra>",
    )
    words = [
        plain(shorten(document[importance.spans[index]][:200], 32, placeholder=" …"))
        for index in indexes
    ]
    figure = go.Figure(bars).update_xaxes(title=f"against ← {unit} → for")
    show(figure.update_yaxes(tickvals=bars.y, ticktext=words, autorange="reversed"), 380)


def overview(importance: Importance) -> None:
    """The weight for and against in each stretch of the case, and what was not read."""
    count = len(importance.scores)
    size = -(-count // _STRETCHES)
    firsts, scores = np.arange(0, count, size), np.nan_to_num(importance.scores)
    figure = go.Figure()
    for name, part, colour in [
        ("for", scores.clip(min=0), _FOR),
        ("against", scores.clip(max=0), _AGAINST),
    ]:
        figure.add_bar(
            x=firsts + 1,
            y=np.add.reduceat(part, firsts),
            offset=0,
            width=0.9 * size,
            marker_color=colour,
            hovertemplate=f"{size:,} from {importance.unit} %{{x:,}}: "
            f"%{{y:+.3g}} {name}<extra></extra>",
        )
    read = np.flatnonzero(importance.read).tolist()
    for start, end in [(0, read[0]), (read[-1] + 1, count)] if len(read) else [(0, count)]:
        if end - start > size:
            shading = {"fillcolor": _NEUTRAL, "opacity": 0.2, "line_width": 0}
            figure.add_vrect(start, end, annotation_text="not read", **shading)
    figure.update_xaxes(title=f"position in the case, in {importance.unit}s", range=[0, count + 1])
    show(figure.update_layout(barmode="overlay").update_yaxes(showticklabels=False), 170)


def trail(result: AttackResult, card: Card) -> None:
    """The original label's probability after each change."""
    label, changes = result.before.label, result.changes
    steps = [result.before.probabilities, *(change[0].probabilities for change in changes)]
    line = go.Scatter(
        y=[step[label] for step in steps if step],
        text=["no change", *(plain(ends_of(describe_swap(change))) for change in changes)],
        mode="lines+markers",
        line_color=_FOR,
        hovertemplate="%{text}: %{y:.1%}<extra></extra>",
    )
    figure = go.Figure(line).update_xaxes(title="changes", dtick=1 + len(steps) // 12)
    if len(result.labels) == 2:
        boundary = card.probabilities(np.log([0.5, 0.5]))[label]
        figure.add_hline(boundary, line={"dash": "dot", "color": _NEUTRAL, "width": 1})
    show(figure.update_yaxes(tickformat=".0%", range=[0, 1.04]), 160)


def curves(accuracies: dict[str, list[float]], majority: float) -> None:
    """Each model's accuracy with 0, 1, 2, … changes allowed."""
    figure = go.Figure()
    for (name, curve), colour in zip(accuracies.items(), cycle(SERIES)):
        figure.add_scatter(y=curve, name=plain(name), mode="lines", line_color=colour)
    figure.add_hline(
        majority,
        line={"dash": "dot", "color": _NEUTRAL, "width": 1},
        annotation_text="always the commonest label",
    )
    figure.update_xaxes(title="changes allowed").update_yaxes(tickformat=".0%", range=[0, 1])
    show(figure.update_layout(hovermode="x unified"), 340, legend=True)


def sentence_scores(found: Comparison) -> None:
    figure, numbers = go.Figure(), np.arange(1, len(found.source) + 1)
    for summary, colour in zip(found.summaries, SERIES, strict=False):
        scores = np.nan_to_num(summary.scores, neginf=0)
        scores, name = scores / max(np.abs(scores).max(), 1e-9), plain(summary.name)
        line = {"color": colour, "width": 1}
        figure.add_scatter(
            x=numbers, y=scores, name=name, mode="lines", line=line, hoverinfo="skip"
        )
        figure.add_scatter(
            x=numbers[summary.picks],
            y=scores[summary.picks],
            text=[plain(ends_of(line, 6)) for line in found.source.only(summary.picks).lines],
            name=name,
            mode="markers",
            marker={"color": colour, "size": 9},
            showlegend=False,
            hovertemplate="%{x}: %{text}",
        )
    show(figure.update_xaxes(title="sentence"), 340, legend=True)


def training_curves(points: dict[int, Metrics], key: str) -> None:
    """A small chart for each figure, by step."""
    names = list(dict.fromkeys(name for figures in points.values() for name in figures))
    columns = min(len(names), _CURVES_ACROSS)
    rows = -(-len(names) // columns)
    figure = make_subplots(rows, columns, subplot_titles=names, vertical_spacing=0.3 / rows)
    for place, name in enumerate(names):
        curve = {step: figures[name] for step, figures in points.items() if name in figures}
        figure.add_scatter(
            x=list(curve),
            y=list(curve.values()),
            name=name,
            mode="lines" if len(curve) > 20 else "lines+markers",
            line_color=SERIES[0],
            row=place // columns + 1,
            col=place % columns + 1,
        )
    show(figure.update_annotations(font_size=13), 190 * rows, top=24, key=key)
