"""Inviting people, and managing their accounts."""

import streamlit as st

from mootcourt.presentation.markup import parts
from mootcourt.services.accounts import accounts, links
from mootcourt.services.accounts.roles import ROLES, Actor
from mootcourt.services.studies import studies
from mootcourt.ui.shared import access
from mootcourt.ui.shared.gate import is_shared
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.shared.server import server_url


def show_people() -> None:
    actor = access.require("admin")
    _invite(actor)
    if rows := links.rows(actor):
        st.html(parts.table(rows))
        with st.container(horizontal=True, vertical_alignment="bottom"):
            numbers = [int(row["Link"]) for row in rows]
            number = st.selectbox("Unused link", numbers, None, key="link", width=200)
            done = f"Link {number} is revoked."
            access.action("Revoke", done, links.revoke, number, disabled=number is None)
    st.subheader("Accounts", anchor=False)
    st.html(parts.table(accounts.rows(actor)))
    _manage(actor)


def _invite(actor: Actor) -> None:
    known = {study.name: study.id for study in studies.overviews(actor)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        role = st.selectbox("Invite someone as", ROLES, width=160)
        study = st.selectbox(
            "To the study", known, None, key="invited to", placeholder="None", width=200
        )
        note = st.text_input("Who it is for (optional)", width=240)
        days = st.number_input("Days it lasts", 1, links.LONGEST_DAYS, 7, width=140)
        is_inviting = st.button("Make an invitation link", type="primary")
    with st.container():
        if is_inviting:
            token = links.invite(actor, role, note, days, known[study] if study else None)
            _show_link(token, f"invites one {role}" + f" to “{study}”" * bool(study))


def _manage(actor: Actor) -> None:
    """No account is chosen at first, so that a choice that is lost never falls on another."""
    everyone = {account.name: account for account in accounts.everyone(actor)}
    with st.container(horizontal=True, vertical_alignment="bottom"):
        if not (name := st.selectbox("Account", everyone, None, key="account", width=260)):
            return
        one = everyone[name]
        role = st.selectbox("Role", ROLES, ROLES.index(one.role), key=f"role of {one}", width=160)
        done = f"The role of {name} is now {role}."
        access.action("Save the role", done, accounts.change, name, role, disabled=role == one.role)
        for label, is_active in [("Deactivate", False), ("Activate", True)]:
            done, is_so = f"{name} is {label.lower()}d.", one.is_active == is_active
            access.action(label, done, accounts.change, name, None, is_active, disabled=is_so)
        is_resetting = st.button(
            "Make a password reset link", f"reset {name}", disabled=not one.is_active
        )
    if is_resetting:
        _show_link(links.reset(actor, name), f"resets the password of {name}")


def _show_link(token: str, purpose: str) -> None:
    st.code(links.address(server_url(st.context.headers.get("host")), token), None, wrap_lines=True)
    reach = (
        ""
        if is_shared()
        else " Until the server has a --public-url, it works only at this machine."
    )
    st.caption(
        f"This link {literal(purpose)}. Copy it now: it is shown once, and can be used once.{reach}"
    )
