"""What the server does before and after the pages."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, nullcontext

import streamlit as st

from core.errors import MootcourtError
from mootcourt.jobs.local import local_worker
from mootcourt.services.accounts import links
from mootcourt.services.storage.home import Environment
from mootcourt.ui.shared.gate import base_path
from mootcourt.ui.shared.tasks import stop_everything


def server_url(host: str | None = None) -> str:
    """For links. `host` is the one that a visitor used."""
    own = f"http://{host or '127.0.0.1:' + str(st.get_option('server.port'))}{base_path()}"
    return Environment().public_url or own


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    try:
        token = links.for_first_admin()  # Opening the database also migrates it.
    except MootcourtError as error:
        print(error, file=sys.stderr, flush=True)
        os._exit(1)  # Any exception would be shown as a traceback.
    if token:
        address = links.address(server_url(), token)
        print(f"\n  To make the first admin's account, open:\n  {address}\n", flush=True)
    with local_worker() if Environment().local_worker else nullcontext():
        yield
        stop_everything()
