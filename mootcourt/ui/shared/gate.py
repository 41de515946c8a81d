"""Which requests reach the server at all."""

import re
from functools import partial
from ipaddress import ip_address
from urllib.parse import urlencode, urlsplit

import streamlit as st
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocketClose

from mootcourt.services.accounts import sign_ins
from mootcourt.services.storage.database import DatabaseUnavailable
from mootcourt.services.storage.home import Environment

COOKIE = "mootcourt_sign_in"
SIGN_IN_PATH = "/account/sign-in"
PAGE = re.compile(r"[a-z]+(?:\?[!-~]*)?")
"""A page's name and query, which can lead to no other site."""

_LOCAL_NAMES = ("localhost", "127.0.0.1", "::1")
_FORWARDING = ("forwarded", "via", "x-forwarded-", "x-real-ip", "x-original-", "cf-connecting-ip")
_PINGS = ("/_stcore/health", "/_stcore/host-config")
_OPEN_TO_ALL = ("/account/", "/_stcore/health", "/static/")


def is_shared() -> bool:
    """Whether other machines may reach the server, so that every page needs an account."""
    return bool(Environment().public_url) or st.get_option("server.address") not in _LOCAL_NAMES


def base_path() -> str:
    return f"/{str(st.get_option('server.baseUrlPath')).strip('/')}".rstrip("/")


def sign_in_address(path: str, query: str) -> str:
    """Signing in there returns to this page of the workbench."""
    asked = f"{path.strip('/')}?{query}".rstrip("?")
    back = f"?{urlencode({'next': asked})}" if PAGE.fullmatch(asked) else ""
    return base_path() + SIGN_IN_PATH + back


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        answer: ASGIApp = self._app
        if scope["type"] != "lifespan" and (refusal := await _refusal(HTTPConnection(scope))):
            answer = refusal if scope["type"] == "http" else WebSocketClose(1008)
        is_ping = scope.get("path", "").endswith(_PINGS)
        await answer(scope, receive, partial(_then_close, send) if is_ping else send)


async def _then_close(send: Send, message: Message) -> None:
    """A tab's pings would keep alive a connection that a stopping server is waiting on."""
    if message["type"] == "http.response.start":
        MutableHeaders(scope=message)["connection"] = "close"
    await send(message)


async def _refusal(request: HTTPConnection) -> Response | None:
    host, origin = request.headers.get("host", ""), request.headers.get("origin")
    public = urlsplit(Environment().public_url or "")
    # A web page could otherwise reach this server by pointing its own name at it.
    is_known = _name_in(host) in (*_LOCAL_NAMES, public.hostname or "localhost")
    if not is_known and (public.hostname or not is_shared()):
        return PlainTextResponse("This server does not answer to that host name.", 400)
    if not is_shared() and _is_forwarded(request):
        return PlainTextResponse("Behind a proxy, start mootcourt with --public-url.", 403)
    if origin is not None and origin.partition("://")[2].lower() not in (
        host.lower(),
        public.netloc.lower() or None,
    ):
        return PlainTextResponse("The request came from another site.", 403)

    path = request.scope["path"].removeprefix(base_path())
    if not is_shared() or (
        path.startswith(_OPEN_TO_ALL) and ".." not in path and request.scope["type"] == "http"
    ):
        return None
    try:
        if await run_in_threadpool(sign_ins.actor_for, request.cookies.get(COOKIE)):
            return None
    except DatabaseUnavailable:
        return PlainTextResponse("The database is not answering. Try again shortly.", 503)
    return RedirectResponse(sign_in_address(path, request.url.query), 303)


def _name_in(host: str) -> str:
    name = host.lower() if host.endswith("]") else host.lower().rpartition(":")[0] or host.lower()
    return name.strip("[]")


def _is_forwarded(request: HTTPConnection) -> bool:
    """Left to its defaults nginx adds no header, but speaks HTTP/1.0, as no browser does."""
    if any(name.startswith(_FORWARDING) for name in request.headers):
        return True
    is_remote = request.client is None or not ip_address(request.client.host).is_loopback
    return is_remote or request.scope.get("http_version") == "1.0"
