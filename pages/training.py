"""Launching and watching background work, and managing what it has made."""

import streamlit as st

from mootcourt.ui.jobs.following import show_jobs
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import in_address
from mootcourt.ui.training.artifacts import show_models, show_reports
from mootcourt.ui.training.campaigns import show_campaigns
from mootcourt.ui.training.job_form import show_job_form

SECTIONS = {
    "Jobs": show_jobs,
    "New job": show_job_form,
    "Models": show_models,
    "Campaigns": show_campaigns,
    "Reports": show_reports,
}

access.require("researcher")
st.title("Train, attack and measure your own models", anchor=False)
if st.session_state.pop("has_launched", False):
    st.session_state.section = "Jobs"
section = st.segmented_control(
    "Section",
    list(SECTIONS),
    default="Jobs",
    required=True,
    label_visibility="collapsed",
    **in_address("section"),
)
SECTIONS[section]()
