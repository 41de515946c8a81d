"""The parts of a study's results on which a researcher acts."""

import streamlit as st

from core.annotation.answers import MEANINGS
from core.annotation.results import Findings, Results
from core.text.document import Document
from mootcourt.presentation import markup, study_wording
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import refusals
from mootcourt.services.studies import studies, study_results
from mootcourt.ui.shared import access


def show_disagreement(actor: Actor, results: Results) -> None:
    if disputed := results.disputed():
        item = disputed[0]
        example = study_results.example(actor, item)
        edits, changes = example.content.edits, example.content.changes
        st.caption(
            f"Annotators differ on {count(len(disputed), 'example')}. Your verdict replaces "
            "theirs, and their ratings are kept. The model, the recipe and the names are hidden."
        )
        with st.container(border=True, height=420 if len(changes) > 5 else "content"):
            st.html("".join(markup.passage(example.text, change, edits) for change in changes))
        with st.container(horizontal=True):
            for label, is_valid in [("A fair rewording", True), ("Not fair", False)]:
                access.action(label, None, studies.adjudicate, item, is_valid)
        with st.expander("The ratings, and the whole case"):
            rows = [
                {"Meaning": MEANINGS[a.meaning], "Grammatical": "yes" if a.is_grammatical else "no"}
                | {"Legal effect": a.legal_effect, "Comment": a.comment}
                | {"Flagged": "; ".join(describe_swap(changes[place]) for place in a.flagged)}
                for a in sorted((rating.answer for rating in results.counted[item]), key=repr)
            ]
            st.html(parts.table(rows) + markup.redline(Document(example.text), edits))
    else:
        st.caption("No disagreement is waiting.")
    if results.adjudicated:
        item, is_valid = list(results.adjudicated.items())[-1]
        label = f"Change the last verdict to “{'not fair' if is_valid else 'fair'}”"
        access.action(label, None, studies.adjudicate, item, not is_valid, type="tertiary")


def show_annotators(study_id: int, found: Findings) -> None:
    if not (rows := study_wording.annotator_rows(found)):
        st.caption("Nobody has rated yet. Choose its members under Studies.")
        return
    st.html(parts.table(rows))
    with st.container(horizontal=True, vertical_alignment="bottom"):
        annotators = sorted({rating.annotator for rating in found.results.ratings})
        names, key = found.annotators, f"annotator of {study_id}"
        annotator = st.selectbox("Annotator", annotators, None, names.__getitem__, key, width=300)
        if annotator is not None:
            is_out, whom = annotator in found.results.excluded, (study_id, annotator)
            for label, state, excludes in [
                ("Exclude", "is excluded", True),
                ("Count again", "counts again", False),
            ]:
                done, is_so = f"{names[annotator]} {state}.", is_out == excludes
                access.action(label, done, studies.set_excluded, *whom, excludes, disabled=is_so)
    st.caption(
        "An excluded annotator's ratings are kept but do not count, and others take their places."
    )


def show_rejected(results: Results) -> None:
    if not (rows := study_wording.rejected_rows(results)):
        st.caption("No change has been flagged or rejected.")
        return
    guarded, swaps = refusals.refused(), [(row["Original"], row["Replacement"]) for row in rows]
    with st.container(horizontal=True, vertical_alignment="bottom"):
        offered = [swap for swap in swaps if swap not in guarded]
        chosen = st.multiselect("Changes to forbid", offered, format_func=" → ".join, key="forbid")
        done = f"The guard now refuses {count(len(chosen), 'more change')}."
        access.action("Add to the legal guard", done, refusals.refuse, chosen, disabled=not chosen)
    marks = ({"In the guard": "yes" * (swap in guarded)} for swap in swaps)
    st.html(parts.table([row | mark for row, mark in zip(rows, marks, strict=True)]))
