"""Looking for a few word swaps that change the prediction."""

from functools import partial

import streamlit as st

from core.attacks.recipes import RECIPES
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.text.document import Document
from mootcourt.services import attacks, models
from mootcourt.ui import tasks
from mootcourt.ui.attack import show_edits_so_far, show_result, show_rewording
from mootcourt.ui.forms import settings_input
from mootcourt.ui.inputs import case_input, model_input


def start_attack(name: str, document: Document, settings: AttackSettings) -> None:
    def work(task: tasks.Task[AttackResult]) -> AttackResult:
        return attacks.attack(
            models.load(name, task.progress),
            document,
            settings,
            traced=True,
            progress=task.progress,
            on_edits=lambda *found: setattr(task, "partial", found),
        )

    st.session_state.attack_runs = st.session_state.get("attack_runs", 0) + 1
    tasks.start("attack", name, work)


st.title("How little rewording changes its mind?", anchor=False)
if document := case_input("Use this case"):
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = model_input()
        recipe = st.selectbox("Recipe", list(RECIPES), key="recipe", persist_state="session")
        with st.popover("Limits", icon=":material/tune:"):
            settings = settings_input(AttackSettings, recipe=recipe)
        if st.button("Attack", type="primary", icon=":material/play_arrow:"):
            start_attack(name, document, settings)
    st.caption(RECIPES[recipe].summary)

    task = tasks.find("attack", name)
    if task and not task.future.done():
        tasks.follow(task, True, partial(show_edits_so_far, document))
    elif task and (result := task.future.result()):
        show_result(name, document, result, st.session_state.attack_runs)
    else:
        if task:
            st.info("Stopped before the model had read the case.")
        if st.toggle("Reword it yourself instead"):
            show_rewording(name, document.text, run=0)
