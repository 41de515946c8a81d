"""Whether the answer changes with what should not matter: in one case, or over a data set."""

import streamlit as st

from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.menu import lead_on
from mootcourt.ui.sensitivity.findings import show_findings
from mootcourt.ui.sensitivity.what_ifs import show_what_ifs
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import kept

actor = access.require_explorer()
st.title("Does the answer change with what should not matter?", anchor=False)
modes = ["This case", "A data set"]
mode = st.segmented_control(
    "What to test",
    modes,
    default=modes[not st.session_state.get("case_text")],
    required=True,
    label_visibility="collapsed",
    **kept("sensitivity of"),
)
if mode == modes[1]:
    show_findings(actor)
elif document := case_input("Test this case"):
    show_what_ifs(document, may_keep=bool(actor))
    lead_on("sensitivity")
