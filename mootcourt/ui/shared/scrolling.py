"""Bringing a part of the page into view."""

import json

import streamlit as st


def scroll_to(selector: str, occasion: int) -> None:
    """Once for each `occasion`, since a script runs again only if its text has changed."""
    find = f"document.querySelector({json.dumps(selector)})"
    script = (
        f"setTimeout(() => {find}?.scrollIntoView({{container: 'nearest'}}), 100); // {occasion}"
    )
    with st.container(key="script"):
        st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
