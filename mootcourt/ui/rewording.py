"""A model's answer to a changed text."""

import streamlit as st

from core.errors import MootcourtError
from core.text.document import Document
from mootcourt.services import models, predictions
from mootcourt.services.markup import parts
from mootcourt.ui import tasks
from mootcourt.ui.literal import show_error
from mootcourt.ui.text_box import kept_text_box


def show_rewording(name: str, text: str, box_id: str) -> None:
    """A box that starts as `text` and follows it, until the visitor writes in it."""
    key = f"reworded {box_id}"
    if st.session_state.get(key) == st.session_state.get(f"{key} from"):
        st.session_state.update({key: text, f"{key} from": text})
    box, answer = st.columns([2, 1])
    with box:
        reworded = kept_text_box("Your wording", key, height=360)
        st.button("Predict my wording")
    with answer, st.container(border=True):
        show_answer(name, reworded, "Your wording", slot="reworded")


def show_answer(name: str, text: str, caption: str, slot: str) -> None:
    try:
        prediction = tasks.result_of(
            slot,
            (name, text),
            lambda task: predictions.predict(
                models.load(name, task.progress), Document(text), task.progress
            ),
        )
    except MootcourtError as error:
        show_error(error)
        return
    if prediction:
        st.html(parts.answer(prediction.outcome, models.find_card(name).labels, caption))
