"""Showing users' words as they are, where Streamlit would read Markdown."""

import re

import streamlit as st


def literal(text: str) -> str:
    # The word joiner breaks up links and :emoji: codes, which survive a backslash.
    return re.sub(
        r"[!-/:-@\[-`{-~]", lambda mark: f"\\{mark[0]}" + "\u2060" * (mark[0] in ":.@-"), text
    )


def show_error(error: Exception) -> None:
    st.error(literal(str(error)), icon=":material/error:")
