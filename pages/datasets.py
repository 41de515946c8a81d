"""Making data sets, and finding out whether they give their labels away."""

from functools import partial

import streamlit as st

from core.datasets.audit.report import Audit
from core.datasets.folder import Description
from core.errors import MootcourtError
from mootcourt.jobs import control
from mootcourt.presentation.data_wording import describe_dataset, describe_rule, omission_rows
from mootcourt.presentation.spreadsheets import csv_bytes
from mootcourt.services.datasets import datasets
from mootcourt.services.storage.kinds import Artifact
from mootcourt.ui.datasets.audit import show_audit
from mootcourt.ui.datasets.import_form import show_new_data
from mootcourt.ui.datasets.rule_form import show_rule_form
from mootcourt.ui.datasets.sentence_form import show_sentence_form
from mootcourt.ui.jobs.following import follow
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.keeping import in_address
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.training.artifacts import offer_deletion

NEW = "＋ Add a data set"


def audit(name: str, task: tasks.Task[Audit]) -> Audit:
    return datasets.audit(datasets.find_folder(actor, name), task.progress)


def show_omissions(description: Description) -> None:
    if rows := omission_rows(description):
        offer_file("left-out.csv", lambda: csv_bytes(rows), "Download the list (CSV)")
        st.dataframe(rows)
    else:
        st.caption("Every row and every file became a case.")


def show_dataset(name: str) -> None:
    description = datasets.describe(actor, name)
    notes = description.notes
    with st.container(horizontal=True, vertical_alignment="center"):
        about = f"{notes.question} {describe_rule(notes.rule)}"
        is_labelled = description.task == "labels"
        summary = f"{describe_dataset(description)} {about if is_labelled else 'For summarizers.'}"
        st.markdown(literal(summary), width="stretch")
        offer_deletion(actor, Artifact.DATA_SET, name)
    if notes.credit:
        st.caption(literal(f"{notes.credit} {notes.terms}"))
    if not is_labelled:
        show_omissions(description)
        return
    tabs = st.tabs(["Audit", "Recurring sentences", "Text rule", "Left out"], **in_address("tab"))
    with tabs[2]:
        show_rule_form(actor, name, notes.rule)
    with tabs[3]:
        show_omissions(description)
    with tabs[0]:
        slot = f"{tasks.NOT_ABOUT_THE_CASE}audit"
        # Ticking a sentence changes nothing that the audit finds.
        key = name, description.model_dump_json(exclude={"notes": {"stock_sentences"}})
        if found := tasks.result_of(slot, key, partial(audit, name)):
            show_audit(found)
    with tabs[1]:
        if found:
            show_sentence_form(name, found, notes.stock_sentences)
        else:
            st.caption("They are listed when the audit is done.")


def follow_import() -> None:
    """The one that was launched here, until it ends."""
    if st.session_state.pop("has_launched", False):
        st.session_state.importing = st.session_state.shown_job
    if number := st.session_state.pop("importing", None):
        if (job := control.view(actor, number)).is_active:
            st.session_state.importing = number
            follow(number)
        elif job.state == "done":
            st.session_state.dataset = job.work.name
        else:
            raise MootcourtError(job.message or "The import was cancelled.")


actor = access.require("researcher")
st.title("Is your data sound?", anchor=False)
with st.container(), access.showing_errors():
    follow_import()

choices = [*datasets.names(actor), NEW]
choice = (
    st.selectbox("Data set", choices, width=400, **in_address("dataset"))
    if len(choices) > 1
    else NEW
)
if choice == NEW:
    st.markdown(
        "Make a data set from your own decisions and coding sheet, or fetch a public one. It is "
        "stored on this machine, and audited for whatever gives the labels away."
    )
    show_new_data(actor)
else:
    show_dataset(choice)
    lead_on("datasets")
