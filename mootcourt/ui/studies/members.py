"""Choosing the annotators who may see a study's cases."""

import streamlit as st

from core.annotation.results import Overview
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.studies import members
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import form_key, kept

FORM = "new study"

_LABEL, _EVERYONE = "Its annotators", "Every account, now and later, may see and rate its cases"
_HELP = "An admin can also invite new people to it, under Admin."


def members_input(actor: Actor) -> tuple[list[str], bool]:
    """For a new study: its members, and whether it is for everyone."""
    chosen = st.multiselect(
        _LABEL,
        members.candidates(actor),
        **kept(form_key(FORM, "new members")),
        help=_HELP,
        width=400,
    )
    return chosen, st.checkbox(_EVERYONE, **kept(form_key(FORM, "for everyone")))


def show_members(actor: Actor, study: Overview) -> None:
    """Only the difference is stored, so nobody who joins meanwhile is dropped."""
    key, done = (
        repr((study.id, study.members, study.is_for_everyone)),
        f"The members of “{study.name}” are saved.",
    )

    def save() -> None:
        chosen, before = set(st.session_state[key]), set(study.members)
        access.act(done, members.change, study.id, list(chosen - before), list(before - chosen))

    names = list(dict.fromkeys([*study.members, *members.candidates(actor)]))
    st.multiselect(_LABEL, names, study.members, key=key, help=_HELP, on_change=save)
    opening = done, members.change, study.id, (), (), not study.is_for_everyone
    st.checkbox(
        _EVERYONE, study.is_for_everyone, f"everyone {key}", on_change=access.act, args=opening
    )
