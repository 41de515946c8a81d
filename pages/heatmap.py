"""The words behind a prediction: estimated at once, or measured exactly on request."""

from functools import partial

import streamlit as st

from core.explain.importance import Importance
from core.text.document import Document
from mootcourt.presentation.markup import parts
from mootcourt.services.classification import explanations
from mootcourt.services.models import models
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.exact_heatmap import show_exact
from mootcourt.ui.case.heatmap import show_heatmap
from mootcourt.ui.case.model_input import may_send, model_input
from mootcourt.ui.case.part_input import part_input
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.keeping import kept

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


def explain(name: str, document: Document, task: tasks.Task[Importance]) -> Importance:
    model = models.load(name, task.progress)
    *_, importance = explanations.explain(model, document, None, progress=task.progress)
    return importance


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
                help=HELP[quickest],
                **kept(f"heatmap method beside {quickest}"),
            )
    document, caution = part.for_model(name)
    if caution:
        st.html(parts.caution(caution))
    if method != quickest:
        show_exact(name, document)
    elif may_send(name, explanations.requests_for(document, quickest), "heatmap") and (
        importance := tasks.result_of("heatmap", name, partial(explain, name, document))
    ):
        show_heatmap(importance, name)
    lead_on("heatmap")
