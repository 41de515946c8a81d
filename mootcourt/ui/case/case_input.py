"""The case, which stays as a visitor moves between pages."""

import re

import streamlit as st

from core.errors import MootcourtError
from core.text.document import MAX_WORDS, Document
from core.text.readers import DOCUMENT_SUFFIXES, read_document
from mootcourt.presentation.wording import count
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.ui.shared.files import uploaded
from mootcourt.ui.shared.keeping import kept_text_box
from mootcourt.ui.shared.literal import literal, show_error
from mootcourt.ui.shared.tasks import forget_failures, forget_tasks


def case_input(action: str, folded: bool = True, whole: bool = False) -> Document | None:
    """The box for the case, or for a `whole` document. A `folded` one closes once it holds one."""
    state = st.session_state
    text = state.get("case_text", "")
    if text != state.get("checked_text"):
        forget_tasks()
        if not _is_an_edit(state.get("checked_text") or "", text):
            state.cases_opened = state.get("cases_opened", 0) + 1
        state.update(
            checked_text=text, case=_check(text), case_number=state.get("case_number", 0) + 1
        )
    document = state.case if isinstance(state.case, Document) else None

    wanted = "a judgment, bill or contract" if whole else "a case's facts, without the outcome"
    with st.expander(
        _title(document), expanded=not (folded and document), icon=":material/article:"
    ):
        kept_text_box(
            "The document" if whole else "The facts of the case",
            key="case_text",
            height=150,
            placeholder=f"Paste {wanted} ({MAX_WORDS:,} words at most).",
            label_visibility="collapsed",
        )
        with st.container(horizontal=True, vertical_alignment="center"):
            # Leaving the box is what sends its text; the button gives a place to click.
            pressed = st.button(action, type="primary", on_click=forget_failures)
            with st.popover("Open a file", icon=":material/upload_file:"):
                st.file_uploader(
                    "A PDF, Word, HTML, RTF or text file",
                    list(DOCUMENT_SUFFIXES),
                    key="case_file",
                    on_change=_open_file,
                )
            st.caption("or try a fictional sample:", width="content")
            for title, sample in sample_cases().items():
                st.button(title, on_click=state.update, kwargs={"case_text": sample})
    if error := state.pop("file_error", None):
        show_error(error)
        return None  # The earlier case is still in its box, but its answer would mislead.
    if isinstance(state.case, MootcourtError):
        show_error(state.case)
    elif pressed and document is None:
        st.info("Paste a case first, or pick a sample.")
    if (opened := _opened_file()) and opened["remark"]:
        st.warning(literal(opened["remark"]), icon=":material/warning:")
    return document


def _is_an_edit(before: str, after: str) -> bool:
    """As against another case: most runs of three words are in both."""
    old, new = ({*zip(w, w[1:], w[2:], strict=False)} for w in (before.split(), after.split()))
    return 2 * len(old & new) > min(len(old), len(new))


def _open_file() -> None:
    if upload := st.session_state.case_file:
        try:
            text, remark = read_document(uploaded(upload))
            # The browser's text box would change these line ends, and so the case.
            text = Document(re.sub(r"\r\n?", "\n", text)).text
        except MootcourtError as error:
            st.session_state.file_error = error
        else:
            opened = {"name": upload.name, "text": text, "remark": remark}
            st.session_state.update(case_text=text, opened_file=opened)


def _opened_file() -> dict[str, str] | None:
    """The file that the case came from, unless it has been changed since."""
    opened: dict[str, str] | None = st.session_state.get("opened_file")
    return opened if opened and opened["text"] == st.session_state.checked_text else None


def _check(text: str) -> Document | MootcourtError | None:
    try:
        return Document(text) if text else None
    except MootcourtError as error:
        return error


def _title(document: Document | None) -> str:
    if document is None:
        return "The case"
    samples = {text: f"{title} (fictional)" for title, text in sample_cases().items()}
    opened = _opened_file()
    name = opened["name"] if opened else samples.get(document.text, "Your case")
    return literal(f"{name} · {count(len(document.words), 'word')}")
