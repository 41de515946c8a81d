"""Several models' answers to a case, side by side, each with its card."""

import streamlit as st

from core.judgment.card import Card
from core.judgment.outcome import Outcomes
from mootcourt.presentation.markup import parts
from mootcourt.presentation.model_wording import title
from mootcourt.services.classification import predictions
from mootcourt.services.models import models
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.many_cases import show_many_cases
from mootcourt.ui.case.model_input import choose, may_send, models_input
from mootcourt.ui.case.part_input import Part, part_input
from mootcourt.ui.menu import lead_on, open_page
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal


def show_questions(name: str, card: Card, outcomes: Outcomes) -> None:
    """The likeliest first, each with a way to its heatmap and its attack."""
    st.caption(literal(card.data.question))
    with st.container(gap="xsmall"):
        for index in sorted(range(len(card.labels)), key=lambda n: -outcomes.probabilities[n]):
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                st.html(parts.question(outcomes, card, index))
                for target in ("heatmap", "attack"):
                    if st.button(target.title(), repr((target, name, index)), type="tertiary"):
                        choose(name, card.labels[index])
                        open_page(target)
    st.caption("A label is named if its bar passes its mark, the threshold for that label.")


def show_model(name: str, part: Part) -> None:
    card = models.find_card(name)
    st.subheader(f"{literal(name)} :small[{literal(title(card))}]", anchor=False)
    document, caution = part.for_model(name)

    def predict(task: tasks.Task[predictions.Prediction]) -> predictions.Prediction:
        return predictions.predict(models.load(name, task.progress), document, task.progress)

    if may_send(name, 1, "prediction") and (
        prediction := tasks.result_of(f"prediction by {name}", card, predict)
    ):
        if caution:
            st.html(parts.caution(caution))
        if isinstance(prediction.outcome, Outcomes):
            show_questions(name, card, prediction.outcome)
        else:
            st.html(parts.answer(prediction.outcome, card.labels, card.data.question))
        st.html(parts.coverage(document.whole, prediction.read, card.data.rule))
    with st.expander("How far can this model be trusted?", icon=":material/fact_check:"):
        st.html(parts.card(card))


access.require_explorer()
st.title("What would a model decide?", anchor=False)
modes = ["One case", "Many cases"]
mode = st.segmented_control(
    "How many cases",
    modes,
    default=modes[0],
    required=True,
    label_visibility="collapsed",
    **kept("how many cases"),
)
if mode == modes[1]:
    show_many_cases()
elif document := case_input("Predict", folded=False):
    part, names = part_input(document), models_input()
    for first in range(0, len(names), 2):
        for column, name in zip(st.columns(2), names[first:], strict=False):
            with column, st.container(border=True), access.showing_errors():
                show_model(name, part)
    lead_on("prediction")
