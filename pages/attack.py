"""Looking for a few changes that flip the prediction."""

import streamlit as st

from mootcourt.services.models import models
from mootcourt.ui.attack.form import attack_inputs
from mootcourt.ui.attack.result import show_attacks
from mootcourt.ui.attack.runs import runs_on
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.model_input import model_input
from mootcourt.ui.case.part_input import part_input
from mootcourt.ui.shared import access

actor = access.require_explorer()
st.title("How little does it take to change its mind?", anchor=False)
if whole := case_input("Use this case"):
    part = part_input(whole)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container(width=170):
            name = model_input()
        runs = runs_on(part.for_model(name)[0])
        plans = attack_inputs(models.find_card(name), runs.key)
        if st.button("Attack", type="primary", icon=":material/play_arrow:", disabled=not plans):
            runs.start(name, plans)
    show_attacks(runs, part, name, may_keep=bool(actor))
