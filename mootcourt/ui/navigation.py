"""The script that Streamlit runs for every visit."""

from pathlib import Path

import streamlit as st

from mootcourt.services.markup import STYLE
from mootcourt.services.wording import NOT_ADVICE
from mootcourt.ui import access
from mootcourt.ui.tasks import warm_up

PAGES = Path(__file__).parents[2] / "pages"
ON_A_CASE = {
    "prediction": "balance",
    "heatmap": "ink_highlighter",
    "attack": "edit_note",
    "summaries": "summarize",
}

st.set_page_config(page_title="mootcourt", page_icon=":material/balance:", layout="wide")
st.html(f"<style>{STYLE}</style>")
with st.container(horizontal_alignment="center"), st.container(width=1200), access.showing_errors():
    # Each page checks for itself too.
    actor = access.visitor()
    icons = ON_A_CASE | {"robustness": "shield"} if access.may_explore(actor) else {}
    if actor and actor.has("researcher"):
        icons |= {"datasets": "database", "studies": "groups", "results": "fact_check"}
        icons |= {"admin": "settings"}
    icons |= {"annotate": "keyboard"} if actor else {}
    pages = [
        st.Page(PAGES / f"{name}.py", title=name.title(), icon=f":material/{icon}:")
        for name, icon in (icons | {"account": "person"}).items()
    ]
    page = st.navigation(pages, position="top")
    with access.showing_errors():
        page.run()
    if page.title.lower() in ON_A_CASE:
        st.caption(f"{NOT_ADVICE} Your case is kept in memory only, for this browser tab alone.")
        warm_up()
