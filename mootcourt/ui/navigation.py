"""The script that Streamlit runs for every visit."""

import streamlit as st

from mootcourt.presentation.markup import STYLE
from mootcourt.presentation.wording import NOT_ADVICE
from mootcourt.ui.menu import ON_A_CASE, pages_for
from mootcourt.ui.shared import access
from mootcourt.ui.shared.keeping import where_it_was_left
from mootcourt.ui.shared.tasks import warm_up

st.set_page_config(page_title="mootcourt", page_icon=":material/balance:", layout="wide")
st.html(f"<style>{STYLE}</style>")
with st.container(horizontal_alignment="center"), st.container(width=1200), access.showing_errors():
    page = st.navigation(pages_for(access.visitor()), position="top")
    with where_it_was_left(page), access.showing_errors():
        page.run()
    if page.title.lower() in ON_A_CASE:
        st.caption(f"{NOT_ADVICE} Your case is kept in memory only, for this browser tab alone.")
    if page.title.lower() in ("home", *ON_A_CASE):
        warm_up()
