"""A box whose text stays as a visitor moves between pages."""

from typing import Any

import streamlit as st


def kept_text_box(label: str, key: str, **options: Any) -> str:
    # Streamlit sends a kept value once. A box drawn just too late would answer with its default.
    kept: str = st.session_state.get(key, "")
    return str(st.text_area(label, kept, key=key, persist_state="session", **options))
