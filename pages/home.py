"""What this is, and a first step for each kind of user."""

import streamlit as st

from core.assets import ASSETS
from mootcourt.presentation.glossary import GLOSSARY
from mootcourt.services.accounts import accounts
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.ui.menu import page
from mootcourt.ui.shared import access
from mootcourt.ui.shared.jobs import launch_quick_try

actor = access.require_explorer()
st.title(":material/balance: mootcourt", anchor=False)
st.subheader("How little does it take to change a legal model's mind?", anchor=False)
st.markdown(
    "See what a model decides, which words it leaned on, and its summary.  \n"
    "Find the small changes that flip its decision, and have people rate whether they are fair.  \n"
    "Then train a model that is harder to fool, and measure whether it is."
)

researcher, annotator, admin = st.columns(3, border=True)
with researcher:
    st.subheader("Explore a case", anchor=False)
    st.markdown("Start with a prediction. The case then follows you from page to page.")
    with st.container(horizontal=True):
        if st.button("Try a sample case", type="primary"):
            st.session_state.case_text = next(iter(sample_cases().values()))
            st.switch_page(page("prediction"))
        if st.button("Use your own"):
            st.switch_page(page("prediction"))
with annotator:
    st.subheader("Rate changes", anchor=False)
    st.markdown("Say by keyboard whether each rewording keeps the meaning and the legal effect.")
    if not actor:
        st.caption("Open the invitation link that you were sent, or:")
        access.show_sign_in()
    elif st.button("Start annotating"):
        st.switch_page(page("annotate"))
with admin:
    st.subheader("Run a project", anchor=False)
    st.markdown("Add your own decisions, train and attack models on them, and invite annotators.")
    if actor:
        with st.container(horizontal=True):
            if st.button("Add your data"):
                st.switch_page(page("datasets"))
            if st.button("Quick try on fictional data"):
                launch_quick_try(actor)
                st.switch_page(page("admin"))
    elif accounts.has_admin():
        st.caption("This needs a researcher's account, to which an admin can invite you.")
    else:
        st.caption("The terminal that runs this server shows a link that makes the first account.")

st.image(
    ASSETS / "flip.png",
    "A real result on a fictional case: one routine sentence reverses the starter model's answer.",
)
with st.expander("The words used here"):
    st.markdown("\n".join(f"- **{word}.** {meaning}" for word, meaning in GLOSSARY.items()))
