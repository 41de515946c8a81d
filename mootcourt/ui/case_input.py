"""The case, which stays as a visitor moves between pages."""

import re

import streamlit as st

from core.errors import MootcourtError
from core.text.document import MAX_WORDS, Document
from core.text.edits import Span, gaps
from core.text.readers import DOCUMENT_SUFFIXES, read_document
from core.text.sections import facts_section
from mootcourt.services.data_wording import ends_of
from mootcourt.services.samples import sample_cases
from mootcourt.services.wording import count
from mootcourt.ui.files import uploaded
from mootcourt.ui.literal import literal, show_error
from mootcourt.ui.tasks import forget_failures, forget_tasks
from mootcourt.ui.text_box import kept_text_box

_PARTS = ["The facts", "The whole judgment", "A passage"]


def case_input(action: str, folded: bool = True, whole: bool = False) -> Document | None:
    """The box for the case. A `folded` one closes once it holds a case. Unless the `whole` is
    wanted, a full judgment is cut to its facts."""
    state = st.session_state
    text = state.get("case_text", "")
    if text != state.get("checked_text"):
        forget_tasks()
        case = _check(text)
        facts = facts_section(text) if isinstance(case, Document) else None
        state.update(
            checked_text=text, case=case, facts=facts, case_number=state.get("case_number", 0) + 1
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
    return (
        _part_input(document, state.facts) if document and state.facts and not whole else document
    )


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


def _part_input(judgment: Document, facts: Span) -> Document:
    text, number = judgment.text, st.session_state.case_number
    with st.container(border=True):
        part = st.segmented_control(
            "This is a full judgment, which states its own outcome. Give the model:",
            _PARTS,
            default=_PARTS[0],
            required=True,
            key=f"part of case {number}",
            on_change=forget_tasks,
            persist_state="session",
        )
        chosen = facts if part == _PARTS[0] else Span(0, len(text))
        if part == _PARTS[2]:
            chosen = _passage_input(text, facts, number)
        document = Document(text, tuple(gaps([chosen], len(text))))
        st.caption(literal(f"{count(len(document.words), 'word')}: “{ends_of(document.text, 10)}”"))
        if chosen.end > facts.end:
            st.warning("This goes beyond the facts, so the model may simply read the outcome.")
    return document


def _passage_input(text: str, facts: Span, number: int) -> Span:
    lines = [Span(*line.span()) for line in re.finditer(r"\S[^\n]*", text)]
    inside = [
        i for i, line in enumerate(lines) if line.end > facts.start and line.start < facts.end
    ]
    ends = {"From": inside[0], "To": inside[-1]}
    first, last = sorted(
        column.selectbox(
            label,
            range(len(lines)),
            default,
            format_func=lambda index: f"{index + 1} · {text[slice(*lines[index])][:90]}",
            key=f"{label} of case {number}",
            on_change=forget_tasks,
            persist_state="session",
        )
        for column, (label, default) in zip(st.columns(2), ends.items(), strict=True)
    )
    return Span(lines[first].start, lines[last].end)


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
