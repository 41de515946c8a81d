"""Making data sets, and finding out whether they give their labels away."""

from functools import partial

import streamlit as st

from core.datasets.audit.report import Audit
from core.datasets.folder import Description
from core.errors import MootcourtError
from mootcourt.services import datasets
from mootcourt.services.data_wording import describe_dataset, describe_rule, omission_rows
from mootcourt.services.spreadsheets import csv_bytes
from mootcourt.ui import tasks
from mootcourt.ui.audit import show_audit
from mootcourt.ui.import_form import follow_import, show_corpora, show_own_form
from mootcourt.ui.literal import literal, show_error
from mootcourt.ui.rule_form import show_rule_form
from mootcourt.ui.server import is_private

NEW = "＋ Add a data set"


def audit(name: str, task: tasks.Task[Audit]) -> Audit:
    return datasets.audit(datasets.find_folder(name), task.progress)


def show_omissions(description: Description) -> None:
    if rows := omission_rows(description):
        st.download_button(
            "Download the list (CSV)", lambda: csv_bytes(rows), "left-out.csv", on_click="ignore"
        )
        st.dataframe(rows)
    else:
        st.caption("Every row and every file became a case.")


def show_dataset(name: str) -> None:
    description = datasets.describe(name)
    notes = description.notes
    with st.container(horizontal=True, vertical_alignment="center"):
        about = f"{notes.question} {describe_rule(notes.rule)}"
        is_labelled = description.task == "labels"
        summary = f"{describe_dataset(description)} {about if is_labelled else 'For summarizers.'}"
        st.markdown(literal(summary), width="stretch")
        with st.popover("Delete"):
            st.caption("Its cases are deleted from this machine. Models trained on it stay.")
            st.button("Delete this data set", type="primary", on_click=datasets.delete, args=[name])
    if notes.credit:
        st.caption(literal(f"{notes.credit} {notes.terms}"))
    if not is_labelled:
        show_omissions(description)
        return
    tabs = st.tabs(["Audit", "Text rule", f"Left out ({len(description.left_out):,})"])
    with tabs[1]:
        show_rule_form(name, notes.rule)
    with tabs[2]:
        show_omissions(description)
    with tabs[0]:
        slot = f"{tasks.NOT_ABOUT_THE_CASE}audit"
        if found := tasks.result_of(slot, (name, description), partial(audit, name)):
            show_audit(found)


if not is_private():
    st.stop()
st.title("Is your data sound?", anchor=False)
try:
    if made := follow_import():
        st.session_state.dataset = made
except MootcourtError as error:
    show_error(error)

choices = [*datasets.names(), NEW]
choice = st.selectbox("Data set", choices, key="dataset", width=400) if len(choices) > 1 else NEW
if choice == NEW:
    st.markdown(
        "Make a data set from your own decisions and coding sheet, or fetch a public one. It is "
        "stored on this machine, and audited for whatever gives the labels away."
    )
    own_tab, public_tab = st.tabs(["Your own files", "Public corpora"])
    with public_tab:
        show_corpora()
    with own_tab:
        show_own_form()
else:
    show_dataset(choice)
