"""Who is looking at a page. A tab keeps its old cookie, so the database is asked each time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from html import escape
from typing import NoReturn

import streamlit as st

from core.errors import MootcourtError
from mootcourt.services import sign_ins
from mootcourt.services.roles import Actor, Role
from mootcourt.ui.gate import COOKIE, SIGN_IN_PATH, base_path, is_shared
from mootcourt.ui.literal import literal, show_error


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
    address = escape(base_path() + SIGN_IN_PATH)
    st.html(f'<a class="mc-button" href="{address}" target="_self">Sign in</a>')


def act(service: Callable[..., object], *arguments: object) -> None:
    """For a widget's callback: calls the service as whoever is signed in by then."""
    try:
        service(visitor(), *arguments)
    except MootcourtError as error:
        st.toast(literal(str(error)), icon=":material/error:", duration="long")


@contextmanager
def showing_errors() -> Iterator[None]:
    try:
        yield
    except MootcourtError as error:
        show_error(error)


def _refuse(actor: Actor | None) -> NoReturn:
    st.info("This page is not for your role." if actor else "This page needs an account.")
    if not actor:
        show_sign_in()
    st.stop()
