"""Looking for a few word swaps that change the prediction."""

from functools import partial

import streamlit as st

from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.text.document import Document
from mootcourt.services import attacks, models
from mootcourt.ui import access, tasks
from mootcourt.ui.attack import TRAIL, show_edits_so_far, show_results
from mootcourt.ui.attack_form import attack_inputs, describe_recipes
from mootcourt.ui.case_input import case_input
from mootcourt.ui.model_input import model_input
from mootcourt.ui.rewording import show_rewording
from mootcourt.ui.study_form import keep_for_a_study

Results = dict[str, AttackResult]


def run_each(
    name: str, document: Document, plans: list[AttackSettings], task: tasks.Task[Results]
) -> Results:
    model, results = models.load(name, task.progress), {}
    for settings in plans:
        attacks.prepare(model, settings, task.progress)
    for settings in plans:
        if not task.was_stopped:
            task.partial = None
            results[settings.recipe] = attacks.attack(
                model,
                document,
                settings,
                progress=task.progress,
                on_edits=lambda *found: setattr(task, "partial", found),
            )
    return results


actor = access.require_explorer()
st.title("How little rewording changes its mind?", anchor=False)
if document := case_input("Use this case"):
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=200):
            name = model_input()
        plans = attack_inputs(models.find_card(name))
        pressed = st.button(
            "Attack", type="primary", icon=":material/play_arrow:", disabled=not plans
        )
    describe_recipes(plans)
    if pressed or st.session_state.pop("attack_again", False):
        st.session_state.attack_runs = st.session_state.get("attack_runs", 0) + 1
        tasks.forget(TRAIL)
        tasks.start("attack", name, partial(run_each, name, document, plans))

    task = tasks.find("attack", name)
    if task and not task.future.done():
        tasks.follow(task, True, partial(show_edits_so_far, document))
    elif task and (results := task.result()):
        show_results(name, document, results, st.session_state.attack_runs)
        flips = [result for result in results.values() if result.status == "flipped"]
        if flips and actor and st.button("Keep for a study", icon=":material/groups:"):
            keep_for_a_study(f"attack {st.session_state.attack_runs}", flips)
            st.success("Kept. Add more, or make the study under Studies.")
    else:
        if task:
            st.info("Stopped before there was a result.")
        if st.toggle("Reword it yourself instead"):
            show_rewording(name, document.text, f"the original {hash(document.text)}")
