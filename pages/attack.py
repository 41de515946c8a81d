"""Looking for a few changes that flip the prediction."""

import streamlit as st

from mootcourt.services import models
from mootcourt.ui import access
from mootcourt.ui.attack import show_attacks
from mootcourt.ui.attack_form import attack_inputs
from mootcourt.ui.attack_runs import runs_on
from mootcourt.ui.case_input import case_input
from mootcourt.ui.model_input import model_input
from mootcourt.ui.part_input import part_input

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
