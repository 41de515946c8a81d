"""What the server does before and around the pages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

import streamlit as st
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from mootcourt.services.home import Environment
from mootcourt.ui.tasks import stop_everything


def is_private() -> bool:
    """Whether only people at this machine can reach the server."""
    is_loopback = st.get_option("server.address") in ("127.0.0.1", "localhost", "::1")
    return is_loopback and not Environment().public_url


def middleware() -> list[Middleware]:
    """Refuse other Host names, or a web page could reach this server by rebinding its own."""
    hosts = ["localhost", "127.0.0.1", urlsplit(Environment().public_url or "").hostname]
    return [Middleware(TrustedHostMiddleware, allowed_hosts=list(filter(None, hosts)))]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    yield
    stop_everything()
