"""Attacks' results, which a visitor can compare, change, replay and download."""

from functools import partial

import streamlit as st

from core.attacks.attack import trace
from core.attacks.result import AttackResult, ReportedEdit
from core.judgment.outcome import Outcome
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services import markup, models
from mootcourt.services.markup import parts
from mootcourt.services.wording import comparison_rows, count, describe_outcome, is_guarded
from mootcourt.ui import charts, tasks
from mootcourt.ui.files import offer_file
from mootcourt.ui.literal import literal
from mootcourt.ui.rewording import show_answer, show_rewording

TRAIL = "probabilities after each edit"


def show_edits_so_far(document: Document, found: tuple[list[ReportedEdit], Outcome]) -> None:
    edits, outcome = found
    st.markdown(literal(f"{count(len(edits), 'edit')} so far: {describe_outcome(outcome)}"))
    st.html("".join(parts.edit_in_context(document.text, edit, 0) for edit in reversed(edits)))


def show_results(name: str, document: Document, results: dict[str, AttackResult], run: int) -> None:
    """`run` tells these attacks' widgets from earlier ones'."""
    recipe = next(iter(results))
    if len(results) > 1:
        st.html(parts.table(comparison_rows(results)))
        recipe = st.pills("Show", list(results), default=recipe, required=True)
    _show_result(name, document, results[recipe], f"{run} {recipe}")


def _show_result(name: str, document: Document, result: AttackResult, result_id: str) -> None:
    st.html(parts.verdict(result))
    if result.status == "held" and is_guarded(result):
        again = {"guard": "Off", "attack_again": True}
        st.button("Try without the guard", on_click=st.session_state.update, kwargs=again)
    before, after, trail = st.columns(3, border=True)
    before.html(parts.answer(result.before, result.labels, "Original case"))
    with trail:
        st.caption(literal(f"Probability of “{result.before.label_name}” after each edit"))
        # On a long case this takes as long as the attack, so the rest does not wait for it.
        work = partial(_traced, name, document, result)
        if traced := tasks.result_of(TRAIL, result_id, work, is_long=True):
            charts.trail(result := traced)
    _downloads(name, document, result)

    edits_tab, case_tab, reword_tab, replay_tab = st.tabs(
        ["The edits", "The whole case", "Reword it yourself", "Replay on another model"]
    )
    with edits_tab:
        kept = _edit_switches(document, result, result_id)
    edited = apply_edits(document.text, [reported.edit for reported in kept])
    with after:
        if kept == result.edits:
            st.html(parts.answer(result.after, result.labels, "Edited case"))
        else:
            show_answer(
                name, edited, f"With {len(kept)} of {count(len(result.edits), 'edit')}", "kept"
            )
    with case_tab, st.container(height=560, border=True):
        st.html(markup.redline(document.text, kept))
    with reword_tab:
        show_rewording(name, edited, result_id)
    with replay_tab:
        _replay(name, document, edited)


def _traced(
    name: str, document: Document, result: AttackResult, task: tasks.Task[AttackResult]
) -> AttackResult:
    return trace(models.load(name, task.progress).classifier, document, result, task.progress)


def _edit_switches(document: Document, result: AttackResult, result_id: str) -> list[ReportedEdit]:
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
            key = f"edit {result_id} {number}"
            if st.toggle(f"Edit {number}", True, key, persist_state="session", width=110):
                kept.append(edit)
            st.html(parts.edit_in_context(document.text, edit, result.before.label))
    return kept


def _replay(name: str, document: Document, edited: str) -> None:
    others = [other for other in models.model_folders() if other != name]
    if other := st.selectbox("Do the same edits move another model?", others, None, width=400):
        texts = {"Original case": document.text, "Edited case": edited}
        for column, (caption, text) in zip(st.columns(2, border=True), texts.items(), strict=True):
            with column:
                show_answer(other, text, f"{caption}, by {other}", slot=caption)


def _downloads(name: str, document: Document, result: AttackResult) -> None:
    report = partial(markup.attack_report, document.text, result, models.find_card(name))
    with st.container(horizontal=True, vertical_alignment="center"):
        offer_file("attack.html", report, "Report (HTML)")
        offer_file("attack.json", partial(result.model_dump_json, indent=2), "Data (JSON)")
        st.caption("Both hold the case and every edit that the attack made.")
