"""A chart on a page, with its files."""

import re

import streamlit as st

from mootcourt.presentation.figures.figure import Figure
from mootcourt.ui.shared.files import offer_file


def show_chart(figure: Figure, place: object = "") -> None:
    """`place` tells apart the charts of one page that have the same title."""
    if not figure.rows:
        return
    name, key = "-".join(re.findall(r"\w+", figure.title.lower())), f"{figure.title} {place}"
    with st.container(gap=None, horizontal_alignment="right"):
        st.vega_lite_chart(figure.spec, width="stretch")
        with st.popover("Save the chart", type="tertiary", key=f"saving {key}"):
            offer_file(f"{name}.svg", figure.svg, "SVG", key)
            offer_file(f"{name}.pdf", figure.pdf, "PDF", key)
            offer_file(f"{name}.csv", figure.csv, "Its data (CSV)", key)
