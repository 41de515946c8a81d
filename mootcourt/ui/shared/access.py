"""Who is looking at a page. A tab keeps its old cookie, so the database is asked each time."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import Any, NoReturn
from urllib.parse import urlencode, urlsplit

import streamlit as st

from core.errors import MootcourtError, explaining
from mootcourt.services.accounts import sign_ins
from mootcourt.services.accounts.roles import Actor, Role
from mootcourt.ui.shared.gate import COOKIE, base_path, is_shared, sign_in_address
from mootcourt.ui.shared.literal import literal, show_error

_DEAF_SECONDS = 0.8


def token() -> str:
    return str(st.context.cookies.get(COOKIE, ""))


def visitor() -> Actor | None:
    return sign_ins.actor_for(token())


def may_explore(actor: Actor | None) -> bool:
    """An annotator may not: attacks and predictions would unblind them."""
    return actor.has("researcher") if actor else not is_shared()


def require_explorer() -> Actor | None:
    return actor if may_explore(actor := visitor()) else _refuse(actor)


def require(role: Role) -> Actor:
    """Each page and each fragment begins with this, or with `require_explorer`."""
    return actor if (actor := visitor()) and actor.has(role) else _refuse(actor)


def show_sign_in() -> None:
    path = urlsplit(st.context.url or "").path.removeprefix(base_path())
    address = escape(sign_in_address(path.replace("account", ""), urlencode(st.query_params)))
    st.html(f'<a class="mc-button" href="{address}" target="_self">Sign in</a>')


def action(
    label: str, done: str | None, service: Callable[..., object], *arguments: object, **look: Any
) -> None:
    """A button for a service. A press reaches only the thing for which the button was drawn."""
    key = repr((label, service.__name__, *arguments))
    st.button(label, key, on_click=_act_once, args=(done, service, *arguments), **look)


def _act_once(done: str | None, service: Callable[..., object], *arguments: object) -> None:
    """By the second half of a double click, the next row's button may have moved into place."""
    if time.monotonic() - st.session_state.get("acted_at", 0) > _DEAF_SECONDS:
        act(done, service, *arguments)
        st.session_state.acted_at = time.monotonic()


def act(done: str | None, service: Callable[..., object], *arguments: object) -> None:
    """A widget's callback: calls the service as whoever is signed in, and says what is `done`."""
    try:
        with explaining():
            service(visitor(), *arguments)
    except MootcourtError as error:
        st.toast(literal(str(error)), icon=":material/error:", duration="long")
    else:
        if done:
            st.toast(literal(done), icon=":material/check:")


@contextmanager
def showing_errors() -> Iterator[None]:
    try:
        with explaining():
            yield
    except MootcourtError as error:
        show_error(error)


def _refuse(actor: Actor | None) -> NoReturn:
    st.info("This page is not for your role." if actor else "This page needs an account.")
    if not actor:
        show_sign_in()
    st.stop()
