"""The exact map, which can be stopped, added to and downloaded at any point."""

import streamlit as st

from core.explain.deletion import words_within
from core.explain.importance import Importance
from core.text.document import Document
from core.text.edits import Span
from mootcourt.presentation.wording import count, duration
from mootcourt.services.classification import explanations
from mootcourt.services.models import models
from mootcourt.ui.case.heatmap import show_filling, show_heatmap
from mootcourt.ui.case.model_input import may_send, show_sending
from mootcourt.ui.case.passage_input import passage_input, pieces_of
from mootcourt.ui.shared import tasks


def show_exact(name: str, document: Document) -> None:
    key = f"exact map of case {st.session_state.case_number} at {document.selection}"
    passage = passage_input(document, pieces_of(document), key)
    task = tasks.find(slot := f"exact heatmap by {name}", models.find_card(name))
    if task and not task.future.done():
        tasks.follow(task, True, lambda found: show_filling(found, passage.start))
        return
    so_far: Importance | None = task.partial if task else None
    with st.container():
        _offer_measuring(slot, name, document, passage, so_far)
    if task and task.result() is None:
        st.info("Stopped. The map shows the words that were measured by then.")
    if so_far:
        show_heatmap(so_far, name, passage.start)


def _offer_measuring(
    slot: str, name: str, document: Document, passage: Span, so_far: Importance | None
) -> None:
    left = words_within(document, passage)
    left &= so_far.read & ~so_far.measured if so_far else True
    if not (left.any() and may_send(name, requests := 1 + int(left.sum()), "heatmap")):
        return
    show_sending(name, requests)

    def estimate(task: tasks.Task[float]) -> float:
        model = models.load(name, task.progress)
        return explanations.seconds_for_deletion(model, document, left, task.progress)

    def measure(task: tasks.Task[Importance]) -> Importance:
        model = models.load(name, task.progress)
        found = explanations.explain(model, document, "deletion", passage, task.progress, so_far)
        for importance in found:
            task.partial = importance
        return importance

    seconds = tasks.result_of("time estimate", (name, left.tobytes()), estimate)
    label = f"Go on with {count(int(left.sum()), 'more word')}" if so_far else "Measure"
    if seconds is not None and st.button(f"{label} (about {duration(seconds)})", type="primary"):
        tasks.start(slot, models.find_card(name), measure, so_far=so_far)
        st.rerun()
