"""What the server does before and around the pages."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlsplit

from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware

from mootcourt.services.home import Environment
from mootcourt.ui.tasks import stop_everything


def middleware() -> list[Middleware]:
    """Refuse other Host names, or a web page could reach this server by rebinding its own."""
    hosts = ["localhost", "127.0.0.1", urlsplit(Environment().public_url or "").hostname]
    return [Middleware(TrustedHostMiddleware, allowed_hosts=list(filter(None, hosts)))]


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    yield
    stop_everything()
