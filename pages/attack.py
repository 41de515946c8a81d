"""Looking for a few changes that flip the prediction."""

import streamlit as st

from mootcourt.services.attacks import attacks
from mootcourt.services.models import models
from mootcourt.ui.attack.form import attack_inputs
from mootcourt.ui.attack.result import show_attacks
from mootcourt.ui.attack.runs import runs_on
from mootcourt.ui.case.case_input import case_input
from mootcourt.ui.case.model_input import model_input, show_sending
from mootcourt.ui.case.part_input import part_input
from mootcourt.ui.menu import lead_on
from mootcourt.ui.shared import access

actor = access.require_explorer()
st.title("How little does it take to change its mind?", anchor=False)
if whole := case_input("Use this case"):
    part = part_input(whole)
    with st.container(horizontal=True, vertical_alignment="bottom"):
        name = model_input()
        runs = runs_on(part.for_model(name)[0])
        plans = attack_inputs((card := models.find_card(name)).answering, runs.key)
        if st.button("Attack", type="primary", icon=":material/play_arrow:", disabled=not plans):
            runs.start(name, plans)
    if card.design.address:
        each = [attacks.requests_for(card, settings) for settings in plans]
        show_sending(name, None if None in each else sum(filter(None, each)))
    show_attacks(runs, part, name, may_keep=bool(actor))
    lead_on("attack")
