"""A word-importance map with its legend and charts."""

import streamlit as st

from core.explain.importance import Importance
from mootcourt.presentation import markup
from mootcourt.ui.shared import charts

_WORDS_A_PART = 50_000
_WORDS_REDRAWN = 5_000


def show_filling(importance: Importance) -> None:
    """The text of a map that is still being measured, if it is short enough to redraw often."""
    if len(importance.scores) <= _WORDS_REDRAWN:
        with st.container(height=560, border=True):
            st.html(markup.heatmap(importance, range(len(importance.scores))))


def show_heatmap(importance: Importance) -> None:
    views: dict[str, Importance] = {
        "paragraph": importance.by_paragraph(),
        importance.unit: importance,
    }
    shown_unit = st.segmented_control(
        "Shade each",
        sorted(views, reverse=importance.unit == "word"),
        default="word" if importance.unit == "word" else "paragraph",
        required=True,
        key=f"heatmap unit beside {importance.unit}",
        persist_state="session",
    )
    if shown_unit == "paragraph" and importance.unit == "word":
        st.caption("A paragraph's score is the sum of its words' scores.")
    importance = views[shown_unit]
    if importance.measured.any() and not importance.strongest(1):
        st.info(f"No {importance.unit} moves the model's answer when it alone is deleted.")
    unit, count = markup.UNITS[importance.method], len(importance.scores)
    text, figures = st.columns([5, 3], gap="large")
    with text:
        st.html(markup.legend(importance))
        parts = [range(i, min(i + _WORDS_A_PART, count)) for i in range(0, count, _WORDS_A_PART)]
        shown = parts[0]
        if len(parts) > 1:
            shown = st.selectbox(
                "Part",
                parts,
                format_func=lambda part: (
                    f"{importance.unit.title()}s {part.start + 1:,} to {part.stop:,}"
                ),
            )
        with st.container(height=640, border=True):
            st.html(markup.heatmap(importance, shown))
    with figures:
        st.markdown("**Where the weight lies**")
        charts.overview(importance)
        st.markdown(f"**The weightiest {importance.unit}s**")
        charts.top_words(importance, unit)
