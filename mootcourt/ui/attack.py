"""An attack's result, which a visitor can change and download."""

import streamlit as st

from core.attacks.result import AttackResult, ReportedEdit
from core.errors import MootcourtError
from core.judgment.outcome import Outcome
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services import markup, models, predictions
from mootcourt.services.markup import parts
from mootcourt.services.wording import count, describe_outcome
from mootcourt.ui import charts, tasks
from mootcourt.ui.literal import literal, show_error


def show_edits_so_far(document: Document, found: tuple[list[ReportedEdit], Outcome]) -> None:
    edits, outcome = found
    st.markdown(literal(f"{count(len(edits), 'edit')} so far: {describe_outcome(outcome)}"))
    st.html("".join(parts.edit_in_context(document.text, edit, 0) for edit in reversed(edits)))


def show_result(name: str, document: Document, result: AttackResult, run: int) -> None:
    """`run` tells this attack's widgets from an earlier one's."""
    st.html(parts.verdict(result))
    before, after, trail = st.columns(3, border=True)
    before.html(parts.answer(result.before, result.labels, "Original case"))
    with trail:
        st.caption(literal(f"Probability of “{result.before.label_name}” after each edit"))
        charts.trail(result)

    edits_tab, case_tab, reword_tab = st.tabs(["The edits", "The whole case", "Reword it yourself"])
    with edits_tab:
        kept = _edit_switches(document, result, run)
    edited = apply_edits(document.text, [reported.edit for reported in kept])
    with after:
        if kept == result.edits:
            st.html(parts.answer(result.after, result.labels, "Edited case"))
        else:
            _show_answer(
                name, edited, f"With {len(kept)} of {count(len(result.edits), 'edit')}", "kept"
            )
    with case_tab, st.container(height=560, border=True):
        st.html(markup.redline(document.text, kept))
    with reword_tab:
        show_rewording(name, edited, run)
    _downloads(name, document, result)


def show_rewording(name: str, text: str, run: int) -> None:
    """A box that starts as `text` and follows it, until the visitor writes in it."""
    key = f"reworded {run}"
    if st.session_state.get(key) == st.session_state.get(f"{key} from"):
        st.session_state.update({key: text, f"{key} from": text})
    box, answer = st.columns([2, 1])
    reworded = box.text_area("Your wording", key=key, height=360, persist_state="session")
    box.button("Predict my wording")
    with answer, st.container(border=True):
        _show_answer(name, reworded or "", "Your wording", "reworded")


def _edit_switches(document: Document, result: AttackResult, run: int) -> list[ReportedEdit]:
    if not result.edits:
        st.caption("No edit was made.")
        return []
    st.caption(
        literal(
            "Switch an edit off to see the prediction move. On the right: the probability of "
            f"“{result.before.label_name}” after that edit and all those above it."
        )
    )
    kept = []
    for number, edit in enumerate(result.edits, 1):
        with st.container(horizontal=True, vertical_alignment="center", wrap=False):
            key = f"edit {run} {number}"
            if st.toggle(f"Edit {number}", True, key, persist_state="session", width=110):
                kept.append(edit)
            st.html(parts.edit_in_context(document.text, edit, result.before.label))
    return kept


def _show_answer(name: str, text: str, caption: str, slot: str) -> None:
    try:
        prediction = tasks.result_of(
            slot,
            (name, text),
            lambda task: predictions.predict(
                models.load(name, task.progress), Document(text), task.progress
            ),
        )
    except MootcourtError as error:
        show_error(error)
        return
    if prediction:
        st.html(parts.answer(prediction.outcome, models.find_card(name).labels, caption))


def _downloads(name: str, document: Document, result: AttackResult) -> None:
    card = models.find_card(name)
    files = {
        "Report (HTML)": ("attack.html", lambda: markup.attack_report(document.text, result, card)),
        "Data (JSON)": ("attack.json", lambda: result.model_dump_json(indent=2)),
    }
    with st.container(horizontal=True, vertical_alignment="center"):
        for label, (file_name, content) in files.items():
            st.download_button(
                label, content, file_name, icon=":material/download:", on_click="ignore"
            )
        st.caption("Both hold the case and every edit that the attack made.")
