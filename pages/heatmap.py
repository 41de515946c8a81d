"""The words behind a prediction: estimated at once, or measured exactly on request."""

from functools import partial

import streamlit as st

from core.explain.importance import Importance, ImportanceMethod
from core.text.document import Document
from core.text.edits import Span
from mootcourt.presentation.data_wording import ends_of
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import duration
from mootcourt.services.classification import explanations
from mootcourt.services.models import models
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.heatmap import show_filling, show_heatmap
from mootcourt.ui.case.model_input import may_send, model_input, show_sending
from mootcourt.ui.case.part_input import part_input
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.literal import literal

METHODS = {
    "gradient": "Quick estimate",
    "passages": "By paragraph",
    "deletion": "Exact, word by word",
}
HELP = {
    "gradient": "The estimate is of what would be lost if the model ignored a word. The exact map "
    "deletes each word and asks again (the paper's Equation 1). They can differ, because a "
    "deletion also moves all later words, and models respond to that too.",
    "passages": "This model shows only its answers. Each paragraph is deleted in turn, and then "
    "each sentence of the weightiest three. Word by word takes one answer for each word.",
}


def explain(
    name: str,
    document: Document,
    method: ImportanceMethod,
    within: Span | None,
    task: tasks.Task[Importance],
) -> Importance:
    model = models.load(name, task.progress)
    for importance in explanations.explain(model, document, method, within, task.progress):
        task.partial = importance
    return importance


def passage_input(document: Document) -> Span:
    count = len(document.words)
    first, last = 1, count
    if count > 1:
        first, last = st.slider(
            "Words to measure: the whole case, or a passage", 1, count, (1, count)
        )
    passage = Span(document.words[first - 1].start, document.words[last - 1].end)
    if last - first + 1 < count:
        st.caption(literal(f"“{ends_of(document[passage], 8)}”"))
    return passage


def show_exact(name: str, document: Document) -> None:
    task = tasks.find("exact heatmap", name)
    if task and not task.future.done():
        tasks.follow(task, stoppable=True, show_partial=show_filling)
        return
    passage = passage_input(document)
    if not may_send(
        name, requests := explanations.requests_for(document, "deletion", passage), "heatmap"
    ):
        return
    show_sending(name, requests)
    seconds = tasks.result_of(
        "time estimate",
        (name, passage),
        lambda task: explanations.seconds_for_deletion(
            models.load(name, task.progress), document, passage, task.progress
        ),
    )
    if seconds is not None and st.button(f"Measure (about {duration(seconds)})", type="primary"):
        tasks.start("exact heatmap", name, partial(explain, name, document, "deletion", passage))
        st.rerun()
    if task:
        if task.result() is None:
            st.info("Stopped. The map shows the words that were measured by then.")
        if task.partial:
            show_heatmap(task.partial)


access.require_explorer()
st.title("Which words did the model lean on?", anchor=False)
if whole := case_input("Show the heatmap"):
    part = part_input(whole)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = model_input()
        method = quickest = explanations.quickest_method(models.find_card(name))
        if quickest != "deletion":
            method = st.segmented_control(
                "Method",
                [quickest, "deletion"],
                default=quickest,
                required=True,
                format_func=METHODS.__getitem__,
                key=f"heatmap method beside {quickest}",
                persist_state="session",
                help=HELP[quickest],
            )
    document, caution = part.for_model(name)
    if caution:
        st.html(parts.caution(caution))
    if method != quickest:
        show_exact(name, document)
    elif may_send(name, explanations.requests_for(document, quickest), "heatmap") and (
        importance := tasks.result_of(
            "heatmap", name, partial(explain, name, document, quickest, None)
        )
    ):
        show_heatmap(importance)
    lead_on("heatmap")
