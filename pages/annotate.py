"""Judging one example at a time."""

import streamlit as st

from mootcourt.services.studies import annotation
from mootcourt.ui.shared import access
from mootcourt.ui.studies.rating import guard_the_keys, show_rating

actor = access.require("annotator")
if not (studies := {study.name: study for study in annotation.open_studies(actor)}):
    st.title("Annotate", anchor=False)
    st.info(
        "No study is open for you. A researcher makes one under Studies, and chooses its members."
    )
    st.stop()

names = list(studies)
name = (
    st.selectbox("Study", names, key="study", bind="query-params", width=400)
    if names[1:]
    else names[0]
)
show_rating(studies[name])
guard_the_keys()
