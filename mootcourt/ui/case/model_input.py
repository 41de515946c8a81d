"""The chosen models, which stay as a visitor moves between pages."""

import streamlit as st

from core.judgment.folder import baseline_of
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.models import catalogue, models
from mootcourt.ui.shared.keeping import kept
from mootcourt.ui.shared.literal import literal

_USUAL = (models.DEFAULT_MODEL, "echr-articles", baseline_of(models.DEFAULT_MODEL))
_MOST_COMPARED = 4


def model_input(with_question: bool = True) -> str:
    """A multi-label model's name has its question, if one is chosen."""
    names = catalogue.titled()
    st.session_state.setdefault("model", models.DEFAULT_MODEL)
    name = st.selectbox(
        "Model",
        list(names),
        format_func=names.__getitem__,
        help=GLOSSARY["Model"],
        on_change=_compare_the_chosen,
        width=250,
        **kept("model"),
    )
    return question_input(name, "The likeliest") if with_question else name


def question_input(name: str, empty: str) -> str:
    if not (card := models.find_card(name)).questions:
        return name
    label = st.selectbox(
        "Question",
        card.labels,
        None,
        card.title,
        placeholder=empty,
        width=290,
        **kept(_question_key(name)),
    )
    return models.with_question(name, label)


def choose(name: str, label: str) -> None:
    """For the page that the visitor goes to next."""
    st.session_state.update({"model": name, _question_key(name): label})


def models_input() -> list[str]:
    names = catalogue.titled()
    st.session_state.setdefault("models", [name for name in _USUAL if name in names])
    return st.multiselect(
        "Models to compare",
        list(names),
        format_func=names.__getitem__,
        max_selections=_MOST_COMPARED,
        help=GLOSSARY["Model"],
        on_change=_go_on_with_the_compared,
        **kept("models"),
    )


def _compare_the_chosen() -> None:
    state = st.session_state
    state.models = list(dict.fromkeys([state.model, *state.get("models", _USUAL)]))[:_MOST_COMPARED]


def _go_on_with_the_compared() -> None:
    """With the last that was added, or else with one that is left."""
    state = st.session_state
    is_gone = state.get("model", models.DEFAULT_MODEL) not in state.models
    if state.models and (is_gone or state.models[-1] not in _USUAL):
        state.model = state.models[-1]


def show_sending(name: str, requests: int | None) -> None:
    if notice := describe_sending(models.find_card(name), requests):
        st.info(literal(notice), icon=":material/cloud_upload:")


def may_send(name: str, requests: int | None, what: str) -> bool:
    """Nothing goes to a chat model until the visitor has been told where, and has agreed."""
    if not (address := models.find_card(name).design.address):
        return True
    agreed = st.session_state.setdefault("agreed to send", set())
    if (key := repr((name, address, what, st.session_state.get("case_number")))) not in agreed:
        show_sending(name, requests)
        st.button(literal(f"Send it to {address}"), key, on_click=agreed.add, args=(key,))
    return key in agreed


def _question_key(name: str) -> str:
    return f"question of {name}"
