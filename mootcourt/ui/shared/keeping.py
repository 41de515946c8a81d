"""What a visitor has chosen stays as they move between pages."""

from typing import Any, Literal, TypedDict

import streamlit as st


class Kept(TypedDict):
    key: str
    persist_state: Literal["session"]


class InAddress(TypedDict):
    key: str
    bind: Literal["query-params"]


def kept(key: str) -> Kept:
    """A widget's options."""
    return {"key": key, "persist_state": "session"}


def in_address(key: str) -> InAddress:
    """For what is being looked at, which also survives a reload. It must never hold a case."""
    return {"key": key, "bind": "query-params"}


def form_key(form: str, name: str) -> str:
    """For what is kept only until its form is sent."""
    return f"{form} {st.session_state.get(f'times sent: {form}', 0)}: {name}"


def clear_form(form: str) -> None:
    state, start = st.session_state, form_key(form, "")
    for key in [key for key in state if str(key).startswith(start)]:
        del state[key]
    state[f"times sent: {form}"] = state.get(f"times sent: {form}", 0) + 1


def kept_text_box(label: str, key: str, **options: Any) -> str:
    # Streamlit sends a kept value once. A box drawn just too late would answer with its default.
    text: str = st.session_state.get(key, "")
    return str(st.text_area(label, text, **kept(key), **options))
