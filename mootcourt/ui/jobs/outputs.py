"""From a finished job to what it made."""

import streamlit as st

from mootcourt.jobs import kinds
from mootcourt.jobs.control import JobView
from mootcourt.services.models import summarizers
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.ui.menu import open_page


def offer_what_it_made(job: JobView) -> None:
    work, name = job.work, job.work.name
    with st.container(horizontal=True):
        for kind in (work.makes, *work.also_makes):
            label = f"{'Try' if kind is Artifact.MODEL else 'Open'} the {kind}"
            if name in artifacts.names(kind) and st.button(
                label, f"{label} of {job.id}", icon=":material/arrow_forward:"
            ):
                _open(job, kind, name)


def _open(job: JobView, kind: Artifact, name: str) -> None:
    match kind, job.work:
        case Artifact.DATA_SET, _:
            open_page("datasets", dataset=name)
        case Artifact.CAMPAIGN, _:
            open_page("training", section="Campaigns", campaign=name)
        case Artifact.MODEL, _ if summarizers.exists(name):
            st.session_state.summarizers = [name, *summarizers.STARTERS]
            open_page("summaries")
        case Artifact.MODEL, _:
            st.session_state.update(model=name, models=[name])
            open_page("prediction")
        case _, kinds.ReportSummaries():
            open_page("summaries", tab="How the summarizers score", report=name)
        case _, kinds.ReportSensitivity():
            st.session_state["sensitivity of"] = "A data set"
            open_page("sensitivity", report=name)
        case _:
            open_page("robustness", report=name)
