"""The workbench's server. Start it with `streamlit run app.py` or `mootcourt serve`."""

import streamlit as st
from starlette.middleware import Middleware

from mootcourt.ui.account_routes import routes
from mootcourt.ui.shared.gate import Gate
from mootcourt.ui.shared.server import lifespan

# Streamlit finds the app by this literal assignment. With the navigation script in another
# folder, it never runs a file in pages/ on its own.
app = st.App(
    "mootcourt/ui/navigation.py", lifespan=lifespan, routes=routes(), middleware=[Middleware(Gate)]
)
