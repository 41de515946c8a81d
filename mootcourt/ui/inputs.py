"""The case and the model, which stay as a visitor moves between pages."""

import streamlit as st

from core.errors import MootcourtError
from core.text.document import MAX_WORDS, Document
from mootcourt.services import models
from mootcourt.services.samples import sample_cases
from mootcourt.services.wording import count
from mootcourt.ui.literal import literal, show_error
from mootcourt.ui.tasks import forget_failures, forget_tasks


def case_input(action: str, folded: bool = True) -> Document | None:
    """The box for the case. A `folded` one closes once it holds a case."""
    text = st.session_state.get("case_text", "")
    if text != st.session_state.get("checked_text"):
        forget_tasks()
        st.session_state.update(checked_text=text, case=_check(text))
    case: Document | MootcourtError | None = st.session_state.case
    document = case if isinstance(case, Document) else None

    with st.expander(
        _title(document), expanded=not (folded and document), icon=":material/article:"
    ):
        st.text_area(
            "The facts of the case",
            key="case_text",
            height=150,
            placeholder=f"Paste a case's facts, without the outcome ({MAX_WORDS:,} words at most).",
            label_visibility="collapsed",
            persist_state="session",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            # Leaving the box is what sends its text; the button gives a place to click.
            pressed = st.button(action, type="primary", on_click=forget_failures)
            st.caption("or try a fictional sample:", width="content")
            for title, sample in sample_cases().items():
                st.button(title, on_click=st.session_state.update, kwargs={"case_text": sample})
    if isinstance(case, MootcourtError):
        show_error(case)
    elif pressed and case is None:
        st.info("Paste a case first, or pick a sample.")
    return document


def _check(text: str) -> Document | MootcourtError | None:
    try:
        return Document(text) if text else None
    except MootcourtError as error:
        return error


def _title(document: Document | None) -> str:
    if document is None:
        return "The case"
    samples = {text: f"{title} (fictional)" for title, text in sample_cases().items()}
    name = samples.get(document.text, "Your case")
    return literal(f"{name} · {count(len(document.words), 'word')}")


def model_input() -> str:
    names = list(models.model_folders())
    return st.selectbox(
        "Model", names, names.index(models.DEFAULT_MODEL), key="model", persist_state="session"
    )


def models_input() -> list[str]:
    """Starts with the default model beside its baseline."""
    names = list(models.model_folders())
    pair = [name for name in names if name.removesuffix("-linear") == models.DEFAULT_MODEL]
    return st.multiselect(
        "Models to compare", names, pair, key="models", max_selections=4, persist_state="session"
    )
