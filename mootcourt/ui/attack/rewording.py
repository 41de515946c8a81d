"""A wording of the visitor's own."""

from collections.abc import Sequence

import streamlit as st

from core.attacks.change import Change
from core.attacks.perturbed import PerturbedText
from core.attacks.revision import reworded, shown_part
from core.errors import MootcourtError
from core.text.document import Document
from mootcourt.ui.attack.runs import OWN, Runs, Version
from mootcourt.ui.shared.keeping import kept_text_box
from mootcourt.ui.shared.literal import literal


def show_rewording(runs: Runs, model: str, changes: Sequence[Change]) -> None:
    """A box that follows the case with the `changes`, until the visitor writes in it."""
    state, key = st.session_state, f"own wording {runs.key}"
    shown, started = PerturbedText(runs.document, tuple(changes)), f"{key} from"
    if started not in state or state.get(key) == shown_part(state[started]):
        state.update({key: shown_part(shown), started: shown})
    kept_text_box("Your wording", key, height=360)
    with st.container(horizontal=True, vertical_alignment="center"):
        st.button("Predict my wording", on_click=_take, args=(runs, model, key, started))
        if state[key] != shown_part(state[started]):
            st.button(
                "Start again from the version shown", on_click=state.pop, args=(started, None)
            )


def _take(runs: Runs, model: str, key: str, started: str) -> None:
    try:
        wording = Document(st.session_state[key]).text
    except MootcourtError as error:
        st.toast(literal(str(error)), icon=":material/error:", duration="long")
        return
    runs.versions[OWN] = Version(model, reworded(st.session_state[started], wording))
    runs.show(OWN)
