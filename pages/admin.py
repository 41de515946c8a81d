"""Managing people."""

import streamlit as st

from mootcourt.ui.people import show_people
from mootcourt.ui.shared import access

access.require("admin")
st.title("Who may use this workbench?", anchor=False)
show_people()
