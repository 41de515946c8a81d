"""A word-importance map with its legend, charts and files."""

from bisect import bisect_left
from functools import partial

import streamlit as st

from core.explain.importance import Importance
from mootcourt.presentation import markup
from mootcourt.presentation.figures.case import overview, top_words
from mootcourt.presentation.spreadsheets import csv_bytes
from mootcourt.ui.shared.charts import show_chart
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.scrolling import scroll_to

_WORDS_A_PART = 50_000
_WORDS_REDRAWN = 5_000


def show_filling(importance: Importance, opens_at: int) -> None:
    """The text of a map that is still being measured, if it is short enough to redraw often."""
    if len(importance.scores) <= _WORDS_REDRAWN:
        _show_text(importance, range(len(importance.scores)), opens_at)


def show_heatmap(importance: Importance, model: str, opens_at: int = 0) -> None:
    """It is scrolled to the character `opens_at`."""
    views: dict[str, Importance] = {
        "paragraph": importance.by_paragraph(),
        importance.unit: importance,
    }
    with st.container(horizontal=True, vertical_alignment="bottom"):
        shown_unit = st.segmented_control(
            "Shade each",
            sorted(views, reverse=importance.unit == "word"),
            default="word" if importance.unit == "word" else "paragraph",
            required=True,
            **kept(f"heatmap unit beside {importance.unit}"),
        )
        is_summed = shown_unit == "paragraph" and importance.unit == "word"
        importance = views[shown_unit]
        offer_file(
            "heatmap.html", partial(markup.heatmap_page, importance, model), "The map (HTML)"
        )
        offer_file("heatmap.csv", partial(_weights, importance), "Its weights (CSV)")
    if is_summed:
        st.caption("A paragraph's score is the sum of its words' scores.")
    if importance.measured.any() and not importance.strongest(1):
        st.info(f"No {importance.unit} moves the model's answer when it alone is deleted.")
    text, figures = st.columns([5, 3], gap="large")
    with text:
        st.html(markup.legend(importance))
        _show_text(importance, _part_input(importance, opens_at), opens_at)
    with figures:
        for figure in (overview(importance), top_words(importance)):
            st.markdown(f"**{figure.title}**")
            show_chart(figure)
        st.expander("What a weight is").caption(markup.describe_shades(importance))


def _part_input(importance: Importance, opens_at: int) -> range:
    count = len(importance.scores)
    parts = [range(n, min(n + _WORDS_A_PART, count)) for n in range(0, count, _WORDS_A_PART)]
    if not parts[1:]:
        return parts[0]
    return st.selectbox(
        "Part",
        parts,
        min(bisect_left(importance.spans, (opens_at, 0)), count - 1) // _WORDS_A_PART,
        lambda part: f"{importance.unit.title()}s {part.start + 1:,} to {part.stop:,}",
        **kept(f"part of {count} from {opens_at}"),
    )


def _show_text(importance: Importance, shown: range, opens_at: int) -> None:
    with st.container(height=640, border=True):
        st.html(markup.heatmap(importance, shown, opens_at))
    if opens_at > importance.spans[0].end:
        scroll_to(".mc-opening", opens_at)


def _weights(importance: Importance) -> bytes:
    rows = zip(importance.spans, importance.scores.tolist(), importance.measured, strict=True)
    return csv_bytes(
        [
            span._asdict() | {"text": importance.document[span], "weight": score if known else None}
            for span, score, known in rows
        ]
    )
