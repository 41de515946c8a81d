"""What a visitor has chosen stays as they move between pages."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Literal, TypedDict

import streamlit as st
from streamlit.navigation.page import Page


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


@contextmanager
def where_it_was_left(page: Page) -> Iterator[None]:
    """Streamlit empties the address at a change of page, so each page's own is put back."""
    state = st.session_state
    addresses = state.setdefault("addresses", {})
    has_arrived, state.last_page = state.get("last_page") != page.title, page.title
    if has_arrived and not st.query_params and addresses.get(page.title):
        st.switch_page(page, query_params=addresses[page.title])
    addresses[page.title] = st.query_params.to_dict()
    yield
    addresses[page.title] = st.query_params.to_dict()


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
