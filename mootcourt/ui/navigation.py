"""The script that Streamlit runs for every visit."""

from pathlib import Path

import streamlit as st

from core.errors import MootcourtError
from mootcourt.services.markup import STYLE
from mootcourt.services.wording import NOT_ADVICE
from mootcourt.ui.literal import show_error
from mootcourt.ui.server import is_private
from mootcourt.ui.tasks import warm_up

PAGES = Path(__file__).parents[2] / "pages"

st.set_page_config(page_title="mootcourt", page_icon=":material/balance:", layout="wide")
st.html(f"<style>{STYLE}</style>")
pages = [
    st.Page(PAGES / "prediction.py", title="Prediction", icon=":material/balance:"),
    st.Page(PAGES / "heatmap.py", title="Heatmap", icon=":material/ink_highlighter:"),
    st.Page(PAGES / "attack.py", title="Attack", icon=":material/edit_note:"),
    st.Page(PAGES / "summaries.py", title="Summaries", icon=":material/summarize:"),
    st.Page(PAGES / "robustness.py", title="Robustness", icon=":material/shield:"),
]
# Stored cases are not for whoever can reach a shared server.
if is_private():
    pages.append(st.Page(PAGES / "datasets.py", title="Datasets", icon=":material/database:"))
page = st.navigation(pages, position="top")
with st.container(horizontal_alignment="center"), st.container(width=1200):
    try:
        page.run()
    except MootcourtError as error:
        show_error(error)
    if page.url_path not in ("datasets", "robustness"):
        st.caption(f"{NOT_ADVICE} Your case is kept in memory only, for this browser tab alone.")
warm_up()
