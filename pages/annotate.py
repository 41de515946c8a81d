"""Judging one example at a time."""

import streamlit as st

from mootcourt.services.studies import annotation
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import in_address
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.studies.rating import guard_the_keys, show_rating

actor = access.require("annotator")
if not (studies := {study.name: study for study in annotation.open_studies(actor)}):
    st.title("Annotate", anchor=False)
    st.info(
        "No study is open for you. A researcher makes one under Studies, and chooses its members."
    )
    st.stop()

# The order is fixed for the visit, so that a study does not move away when it is finished.
state = st.session_state
if set(state.get("studies by work", ())) != set(studies):
    has_work = {
        name: annotation.standing(actor, s.study_id).left > 0 for name, s in studies.items()
    }
    state["studies by work"] = sorted(studies, key=lambda name: not has_work[name])
name, *others = names = state["studies by work"]
with st.container(horizontal=True, vertical_alignment="center"):
    st.subheader(
        "Annotate" if others else literal(f"Annotate: {name}"), anchor=False, width="content"
    )
    if others:
        name = st.selectbox(
            "Study", names, label_visibility="collapsed", width=260, **in_address("study")
        )
show_rating(studies[name])
guard_the_keys()
