"""Plain HTML forms for signing in and joining, as only an HTTP response can set a safe cookie."""

from collections.abc import Callable
from functools import partial
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.routing import Route

from core.errors import MootcourtError
from mootcourt.presentation import markup
from mootcourt.services.accounts import accounts, links, sign_ins
from mootcourt.services.accounts.credentials import SHORTEST_PASSWORD
from mootcourt.services.storage.home import Environment
from mootcourt.ui.shared.gate import COOKIE, PAGE, SIGN_IN_PATH, base_path

Fields = dict[str, str]

_MOST_BYTES = 20_000
_HEADERS = {
    "Cache-Control": "no-store",
    "Referrer-Policy": "same-origin",
    "X-Frame-Options": "DENY",
}


def routes() -> list[Route]:
    return [
        Route(base_path() + path, partial(_respond, answer), methods=["GET", "POST"])
        for path, answer in [(SIGN_IN_PATH, _sign_in), (links.JOIN_PATH, _join)]
    ]


async def _respond(
    answer: Callable[[Request, Fields | None], Response], request: Request
) -> Response:
    fields = None
    if request.method == "POST":
        size = request.headers.get("content-length", "")
        if not size.isdecimal() or int(size) > _MOST_BYTES:
            return Response("The form is too large.", 413)
        fields = {name: str(value) for name, value in (await request.form(max_files=0)).items()}
    try:
        return await run_in_threadpool(answer, request, fields)
    except MootcourtError as error:
        return _page("refused", error=error)


def _sign_in(request: Request, fields: Fields | None) -> Response:
    if fields is None:
        return _page("sign in", has_admin=accounts.has_admin())
    name = fields.get("name", "")
    try:
        return _signed_in(request, sign_ins.sign_in(name, fields.get("password", "")))
    except MootcourtError as error:
        return _page("sign in", name=name, error=error)


def _join(request: Request, fields: Fields | None) -> Response:
    link = links.inspect(token := request.query_params.get("token", ""))
    name = link.note if link.purpose == "reset" else (fields or {}).get("name", "")
    if fields is None:
        return _page(link.purpose, role=link.role, name=name)
    try:
        if fields.get("password") != fields.get("again"):
            raise MootcourtError("The two passwords differ.")
        return _signed_in(request, links.redeem(token, name, fields.get("password", "")))
    except MootcourtError as error:
        return _page(link.purpose, role=link.role, name=name, error=error)


def _signed_in(request: Request, token: str) -> Response:
    if earlier := request.cookies.get(COOKIE):
        sign_ins.sign_out(earlier)
    asked = request.query_params.get("next", "")
    response = RedirectResponse(
        f"{base_path()}/{asked * bool(PAGE.fullmatch(asked))}", 303, _HEADERS
    )
    response.set_cookie(
        COOKIE,
        token,
        sign_ins.SIGN_IN_SECONDS,
        path=base_path() or "/",
        secure=(Environment().public_url or str(request.url)).startswith("https:"),
        httponly=True,
    )
    return response


def _page(purpose: str, **given: Any) -> Response:
    usual = {"name": "", "error": None, "has_admin": True, "shortest": SHORTEST_PASSWORD}
    html = markup.account_page(purpose=purpose, sign_in=base_path() + SIGN_IN_PATH, **usual | given)
    return HTMLResponse(html, 400 if "error" in given else 200, _HEADERS)
