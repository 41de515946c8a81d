"""Choosing a passage by its first and last paragraphs."""

import re
from collections.abc import Callable

import streamlit as st

from core.text.document import Document
from core.text.edits import Span
from mootcourt.ui.shared.keeping import kept

_FEWEST_LINES = 3


def pieces_of(document: Document) -> list[Span]:
    """A text of one or two lines is divided by its sentences."""
    lines = [Span(*line.span()) for line in re.finditer(r"\S[^\n]*", document.text)]
    return lines if len(lines) >= _FEWEST_LINES else document.sentences


def passage_input(
    document: Document, usual: list[Span], key: str, on_change: Callable[[], None] | None = None
) -> Span:
    """`usual` are those of its pieces that are chosen at first."""
    pieces = pieces_of(document)
    first, last = sorted(
        column.selectbox(
            label,
            range(len(pieces)),
            pieces.index(default),
            format_func=lambda index: f"{index + 1} · {document[pieces[index]][:90]}",
            on_change=on_change,
            **kept(f"{label} of {key}"),
        )
        for column, label, default in zip(
            st.columns(2), ["From", "To"], [usual[0], usual[-1]], strict=True
        )
    )
    return Span(pieces[first].start, pieces[last].end)
