"""A study's rates, annotators, rejected changes and files."""

from functools import partial

import streamlit as st

from core.annotation.results import Findings, Results
from mootcourt.presentation import study_wording
from mootcourt.presentation.markup import parts
from mootcourt.presentation.wording import count
from mootcourt.services.accounts.roles import Actor
from mootcourt.services.attacks import refusals
from mootcourt.services.studies import studies, study_results
from mootcourt.ui.shared import access
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.shared.keeping import kept


def show_rates(results: Results) -> None:
    st.subheader(study_wording.HEADLINE, anchor=False)
    st.html(parts.table(study_wording.rate_rows(results)))
    st.caption(f"{study_wording.RATES_KEY} {study_wording.describe_rule(results.settings.rule)}")
    st.subheader("Agreement between annotators", anchor=False)
    st.html(parts.table(study_wording.agreement_rows(results)))
    st.caption(study_wording.AGREEMENT_KEY)
    if results.settings.asks_if_altered:
        st.markdown(study_wording.describe_detection(results))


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
    guarded, rows = refusals.refused(), study_wording.rejected_rows(results)
    swaps = [(row["Original"], row["Replacement"]) for row in rows]
    for label, offered, button, service, verb in [
        ("forbid", set(swaps) - guarded, "Add to the legal guard", refusals.refuse, "now refuses"),
        ("allow again", guarded, "Take out of the guard", refusals.allow, "no longer refuses"),
    ]:
        if offered:
            with st.container(horizontal=True, vertical_alignment="bottom"):
                chosen = st.multiselect(
                    f"Changes to {label}", sorted(offered), format_func=" → ".join, **kept(label)
                )
                done = f"The guard {verb} {count(len(chosen), 'change')}."
                access.action(button, done, service, chosen, disabled=not chosen)
    if rows:
        marks = ({"In the guard": "yes" * (swap in guarded)} for swap in swaps)
        st.html(parts.table([row | mark for row, mark in zip(rows, marks, strict=True)]))
    else:
        st.caption("No change has been flagged or rejected.")


def show_exports(actor: Actor, study_id: int, results: Results) -> None:
    has_valid = any(results.verdicts.values())
    with st.container(horizontal=True):
        for name in study_results.EXPORTS:
            if results.ratings and (has_valid or not name.startswith("validated")):
                offer_file(name, partial(study_results.export, actor, study_id, name))
    if not has_valid:
        st.info(f"This study has no {'valid example' if results.ratings else 'rating'} yet.")
    st.caption(
        "The ratings include every revision, and those that do not count. validated.jsonl has "
        "the valid examples: under Training, train a classifier with “harden on examples”."
    )
