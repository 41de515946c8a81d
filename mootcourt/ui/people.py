"""Inviting people, and managing their accounts."""

import streamlit as st

from mootcourt.services import accounts, links
from mootcourt.services.markup import parts
from mootcourt.services.roles import ROLES, Actor
from mootcourt.ui import access
from mootcourt.ui.gate import is_shared
from mootcourt.ui.server import server_url


def show_people() -> None:
    actor = access.require("admin")
    with st.container(horizontal=True, vertical_alignment="bottom"):
        role = st.selectbox("Invite someone as", ROLES, width=200)
        note = st.text_input("Who it is for (optional)", width=300)
        days = st.number_input("Days it lasts", 1, links.LONGEST_DAYS, 7, width=150)
        is_inviting = st.button("Make an invitation link", type="primary")
    with st.container():
        if is_inviting:
            _show_link(links.invite(actor, role, note, days))
    if rows := links.rows(actor):
        st.html(parts.table(rows))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            number = int(st.selectbox("Unused link", [row["Link"] for row in rows], width=200))
            st.button("Revoke", on_click=access.act, args=(links.revoke, number))
    st.subheader("Accounts", anchor=False)
    st.html(parts.table(accounts.rows(actor)))
    _manage(actor)


def _manage(actor: Actor) -> None:
    everyone = {account.name: account for account in accounts.everyone(actor)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        one = everyone[st.selectbox("Account", everyone, width=300)]
        role = st.selectbox("Role", ROLES, ROLES.index(one.role), key=f"role of {one}", width=200)
        change = accounts.change, one.name
        st.button(
            "Save the role", disabled=role == one.role, on_click=access.act, args=(*change, role)
        )
        label = "Deactivate" if one.is_active else "Activate"
        st.button(label, on_click=access.act, args=(*change, None, not one.is_active))
        is_resetting = st.button("Make a password reset link", disabled=not one.is_active)
    if is_resetting:
        _show_link(links.reset(actor, one.name))


def _show_link(token: str) -> None:
    st.code(links.address(server_url(st.context.headers.get("host")), token), None, wrap_lines=True)
    reach = (
        ""
        if is_shared()
        else " Until the server has a --public-url, it works only at this machine."
    )
    st.caption(f"Copy it now: it is shown once, and can be used once.{reach}")
