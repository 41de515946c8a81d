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
    unit, count = markup.UNITS[importance.method], len(importance.scores)
    text, figures = st.columns([5, 3], gap="large")
    with text:
        st.html(markup.legend(importance))
        parts = [range(i, min(i + _WORDS_A_PART, count)) for i in range(0, count, _WORDS_A_PART)]
        shown = parts[0]
        if len(parts) > 1:
            shown = st.selectbox(
                "Part", parts, format_func=lambda part: f"Words {part.start + 1:,} to {part.stop:,}"
            )
        with st.container(height=640, border=True):
            st.html(markup.heatmap(importance, shown))
    with figures:
        st.markdown("**Where the weight lies**")
        charts.overview(importance)
        st.markdown("**The weightiest words**")
        charts.top_words(importance, unit)
