"""Making studies, and opening or closing them."""

import streamlit as st

from core.annotation.results import Overview
from mootcourt.presentation.study_wording import describe_rule, describe_study
from mootcourt.presentation.wording import count
from mootcourt.services.studies import studies
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.literal import literal
from mootcourt.ui.studies.form import show_study_form
from mootcourt.ui.studies.members import show_members

TRIAL_SLOT = f"{tasks.NOT_ABOUT_THE_CASE}trial"


def show_study(study: Overview) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        about = f"{describe_study(study)} {describe_rule(study.settings.rule)}"
        st.markdown(f"**{literal(study.name)}**  \n:small[{literal(about)}]", width="stretch")
        with st.popover("Members", key=f"members of {study.id}"):
            show_members(actor, study)
        for label, state, is_open in [("Close", "closed", False), ("Reopen", "open", True)]:
            done, is_so = f"“{study.name}” is {state}.", study.is_open == is_open
            access.action(label, done, studies.set_open, study.id, is_open, disabled=is_so)
        if actor.has("admin"):
            with st.popover("Delete", key=f"deleting {study.id}"):
                label, done = (
                    f"Delete it and its {count(study.ratings, 'rating')}",
                    f"“{study.name}” is deleted.",
                )
                access.action(label, done, studies.remove, study.id, study.ratings, type="primary")


def offer_trial() -> None:
    if (task := tasks.find(TRIAL_SLOT, "trial")) and not task.future.done():
        tasks.follow(task, stoppable=True)
        return
    if task:
        tasks.forget(TRIAL_SLOT)
        task.result()
    if studies.TRIAL not in [study.name for study in existing] and st.button(
        "Make a trial study from the sample cases", icon=":material/science:"
    ):
        tasks.start(TRIAL_SLOT, "trial", lambda task: studies.create_trial(actor, task.progress))
        st.rerun()


actor = access.require("researcher")
st.title("Would a person accept these changes?", anchor=False)
st.markdown(
    "Most successful attacks change the meaning. In a study, people judge a sample of them under "
    "**Annotate**, and **Results** corrects the success rate by their verdicts."
)
existing = studies.overviews(actor)
for study in existing:
    show_study(study)
if existing:
    lead_on("studies")
with access.showing_errors():
    offer_trial()
st.subheader("A new study", anchor=False)
show_study_form(actor)
