"""What a study's annotators found."""

from collections.abc import Callable

import streamlit as st

from mootcourt.presentation import study_wording
from mootcourt.presentation.markup import parts
from mootcourt.services.studies import studies, study_results
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import in_address
from mootcourt.ui.studies.adjudication import show_disagreement, show_verdicts
from mootcourt.ui.studies.findings import show_annotators, show_exports, show_rates, show_rejected

actor = access.require("researcher")
st.title("How many attacks were fair?", anchor=False)
if not (known := {study.name: study.id for study in studies.overviews(actor)}):
    st.info("There is no study yet. Make one under Studies.")
    st.stop()
study_id = known[st.selectbox("Study", known, width=400, **in_address("study"))]
with st.spinner("Counting the ratings"):
    found = study_results.findings(actor, study_id)
results = found.results
for headline in study_wording.headlines(results):
    st.html(parts.banner(headline))
st.progress(len(results.verdicts) / len(results.counted), study_wording.describe_progress(results))

# Only the open tab is worked out, since a large study takes a second for each.
TABS: dict[str, Callable[[], None]] = {
    "Success rates": lambda: show_rates(results),
    "Disagreements": lambda: show_disagreement(actor, results),
    "Your verdicts": lambda: show_verdicts(actor, study_id, results),
    "Annotators": lambda: show_annotators(study_id, found),
    "Rejected changes": lambda: show_rejected(results),
    "Export": lambda: show_exports(actor, study_id, results),
}
for tab, show in zip(st.tabs(list(TABS), **in_address("tab")), TABS.values(), strict=True):
    if tab.open:
        with tab:
            show()
lead_on("results")
