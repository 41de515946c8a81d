"""The chosen models, which stay as a visitor moves between pages."""

import streamlit as st

from core.judgment.folder import baseline_of
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.presentation.model_wording import describe_sending
from mootcourt.services.models import models
from mootcourt.ui.shared.literal import literal

_BESIDE_THE_DEFAULT = ("echr-articles", baseline_of(models.DEFAULT_MODEL))


def model_input(with_question: bool = True) -> str:
    """A multi-label model's name has its question, if one is chosen."""
    names = list(models.model_folders())
    st.session_state.setdefault("model", models.DEFAULT_MODEL)
    name = st.selectbox(
        "Model", names, key="model", help=GLOSSARY["Model"], persist_state="session", width=200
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
        key=_question_key(name),
        placeholder=empty,
        persist_state="session",
        width=290,
    )
    return models.with_question(name, label)


def choose(name: str, label: str) -> None:
    """For the page that the visitor goes to next."""
    st.session_state.update({"model": name, _question_key(name): label})


def models_input() -> list[str]:
    names = list(models.model_folders())
    return st.multiselect(
        "Models to compare",
        names,
        [name for name in (models.DEFAULT_MODEL, *_BESIDE_THE_DEFAULT) if name in names],
        key="models",
        max_selections=4,
        help=GLOSSARY["Model"],
        persist_state="session",
    )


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
