"""What this is, and a first step for each kind of user."""

import streamlit as st

from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.services.accounts import accounts
from mootcourt.ui.case.tour import show_stored_flip, show_tour, start_tour
from mootcourt.ui.jobs.following import launch_quick_try
from mootcourt.ui.menu import open_page
from mootcourt.ui.shared import access

if (visitor := access.visitor()) and not visitor.has("researcher"):
    open_page("annotate")
actor = access.require_explorer()
st.title(":material/balance: mootcourt", anchor=False)
st.subheader("How little does it take to change a legal model's mind?", anchor=False)
st.markdown(
    "See what a model decides, which words it leaned on, and its summary.  \n"
    "Find the small changes that flip its decision, and have people rate whether they are fair.  \n"
    "Then train a model that is harder to fool, and measure whether it is."
)

with st.container(horizontal=True):
    st.button("Show me on a sample case", type="primary", on_click=start_tour)
    if st.button("Use a case of your own"):
        open_page("prediction")
with st.container(), access.showing_errors():
    if st.session_state.get("is_on_tour"):
        show_tour()
    else:
        show_stored_flip()

annotator, admin = st.columns(2, border=True)
with annotator:
    st.subheader("Rate changes", anchor=False)
    st.markdown("Say by keyboard whether each rewording keeps the meaning and the legal effect.")
    if not actor:
        st.caption("Open the invitation link that you were sent, or:")
        access.show_sign_in()
    elif st.button("Start annotating"):
        open_page("annotate")
with admin:
    st.subheader("Run a project", anchor=False)
    st.markdown("Add your own decisions, train and attack models on them, and invite annotators.")
    if actor:
        with st.container(horizontal=True):
            if st.button("Add your data"):
                open_page("datasets")
            if st.button("Train a model"):
                open_page("training", section="New job")
            if st.button("Quick try on fictional data"):
                launch_quick_try(actor)
                open_page("training", section="Jobs")
    elif accounts.has_admin():
        st.caption("This needs a researcher's account, to which an admin can invite you.")
    else:
        st.caption("The terminal that runs this server shows a link that makes the first account.")

with st.expander("The words used here"):
    st.markdown("\n".join(f"- **{word}.** {meaning}" for word, meaning in GLOSSARY.items()))
