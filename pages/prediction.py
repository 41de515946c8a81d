"""Several models' answers to a case, side by side, each with its card."""

import streamlit as st

from core.errors import MootcourtError
from mootcourt.presentation.markup import parts
from mootcourt.services.classification import predictions
from mootcourt.services.models import models
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.many_cases import show_many_cases
from mootcourt.ui.case.model_input import models_input
from mootcourt.ui.case.part_input import Part, part_input
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.literal import literal, show_error


def show_model(name: str, part: Part) -> None:
    card = models.find_card(name)
    st.subheader(literal(name), anchor=False)
    document, caution = part.for_model(name)
    prediction = tasks.result_of(
        f"prediction by {name}",
        card,
        lambda task: predictions.predict(models.load(name, task.progress), document, task.progress),
    )
    if prediction:
        st.html(
            parts.caution(caution)
            + parts.answer(prediction.outcome, card.labels, card.data.question)
        )
        st.html(parts.coverage(document.whole, prediction.read, card.data.rule))
    with st.expander("How far can this model be trusted?", icon=":material/fact_check:"):
        st.html(parts.card(card))


access.require_explorer()
st.title("What would a model decide?", anchor=False)
modes = ["One case", "Many cases"]
mode = st.segmented_control(
    "How many cases", modes, default=modes[0], required=True, label_visibility="collapsed"
)
if mode == modes[1]:
    show_many_cases()
elif document := case_input("Predict", folded=False):
    part, names = part_input(document), models_input()
    for first in range(0, len(names), 2):
        for column, name in zip(st.columns(2), names[first:], strict=False):
            with column, st.container(border=True):
                try:
                    show_model(name, part)
                except MootcourtError as error:
                    show_error(error)
