"""Launching and watching background work, and managing models and people."""

import streamlit as st

from mootcourt.ui.admin.artifacts import show_campaigns, show_models
from mootcourt.ui.admin.job_form import show_job_form
from mootcourt.ui.admin.people import show_people
from mootcourt.ui.shared import access
from mootcourt.ui.shared.jobs import show_jobs

actor = access.require("researcher")
sections = {
    "Jobs": show_jobs,
    "New job": show_job_form,
    "Models": show_models,
    "Campaigns and reports": show_campaigns,
}
if actor.has("admin"):
    sections["People"] = show_people
st.title("Admin", anchor=False)
if st.session_state.pop("has_launched", False) or "section" not in st.session_state:
    st.session_state.section = "Jobs"
section = st.segmented_control(
    "Section", list(sections), required=True, key="section", label_visibility="collapsed"
)
sections[section or "Jobs"]()
