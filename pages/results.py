"""What a study's annotators found."""

from functools import partial

import streamlit as st

from mootcourt.presentation import study_wording
from mootcourt.presentation.markup import parts
from mootcourt.services.studies import studies, study_results
from mootcourt.ui.shared import access
from mootcourt.ui.shared.files import offer_file
from mootcourt.ui.studies.findings import show_annotators, show_disagreement, show_rejected

actor = access.require("researcher")
st.title("How many attacks were fair?", anchor=False)
if not (known := {study.name: study.id for study in studies.overviews(actor)}):
    st.info("There is no study yet. Make one under Studies.")
    st.stop()
study_id = known[st.selectbox("Study", known, key="results_of", width=400, persist_state="session")]
with st.spinner("Counting the ratings"):
    found = study_results.findings(actor, study_id)
results = found.results
st.progress(len(results.verdicts) / len(results.counted), study_wording.describe_progress(results))

rates, disagreements, annotators, rejected, export = st.tabs(
    ["Success rates", "Disagreements", "Annotators", "Rejected changes", "Export"]
)
with rates:
    st.subheader(study_wording.HEADLINE, anchor=False)
    st.html(parts.table(study_wording.rate_rows(results)))
    st.caption(f"{study_wording.RATES_KEY} {study_wording.describe_rule(results.settings.rule)}")
    st.subheader("Agreement between annotators", anchor=False)
    st.html(parts.table(study_wording.agreement_rows(results)))
    st.caption(study_wording.AGREEMENT_KEY)
    if results.settings.asks_if_altered:
        st.markdown(study_wording.describe_detection(results))
with disagreements:
    show_disagreement(actor, results)
with annotators:
    show_annotators(study_id, found)
with rejected:
    show_rejected(results)
with export:
    has_valid = any(results.verdicts.values())
    with st.container(horizontal=True):
        for name in study_results.EXPORTS:
            if results.ratings and (has_valid or not name.startswith("validated")):
                offer_file(name, partial(study_results.export, actor, study_id, name))
    if not has_valid:
        st.info(f"This study has no {'valid example' if results.ratings else 'rating'} yet.")
    st.caption(
        "The ratings include every revision, and those that do not count. validated.jsonl has "
        "the valid examples: under Admin, train a classifier with “harden on examples”."
    )
