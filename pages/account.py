"""Signing in and out, and changing one's password."""

import streamlit as st

from core.errors import MootcourtError
from mootcourt.services.accounts import accounts, sign_ins
from mootcourt.ui.shared import access, tasks
from mootcourt.ui.shared.literal import literal


def sign_out() -> None:
    sign_ins.sign_out(access.token())
    tasks.forget_tasks()
    st.session_state.clear()


st.title("Your account", anchor=False)
if not (actor := access.visitor()):
    st.markdown("Data sets, studies, annotation and training need an account.")
    if not accounts.has_admin():
        st.info(
            "There is none yet. The terminal that runs this server shows a link that makes one."
        )
    access.show_sign_in()
    st.stop()

st.markdown(f"Signed in as **{literal(actor.name)}** ({actor.role}).")
st.button("Sign out", icon=":material/logout:", on_click=sign_out)
with st.form("password", clear_on_submit=True, width=420):
    old = st.text_input("Your password", type="password", autocomplete="current-password")
    new = st.text_input("A new one", type="password")
    again = st.text_input("The new one again", type="password")
    if st.form_submit_button("Change the password"):
        if new != again:
            raise MootcourtError("The two new passwords differ.")
        accounts.change_password(actor, old, new, access.token())
        st.success("Changed. You are signed out everywhere else.")
