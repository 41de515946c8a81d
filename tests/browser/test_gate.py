from http.client import HTTPConnection
from urllib.parse import urlencode, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.support import annotators
from benchmarks.support.browser import running_server
from mootcourt.services.accounts import accounts
from mootcourt.services.accounts.roles import COMMAND_LINE

SOCKET = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13"}
SOCKET |= {"Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ=="}


def ask(server, path, headers, form=None, version="HTTP/1.1"):
    connection = HTTPConnection(urlsplit(server.url).netloc)
    connection._http_vsn_str = version
    kind = {"Content-Type": "application/x-www-form-urlencoded"}
    connection.request("POST" if form else "GET", path, form and urlencode(form), headers | kind)
    response = connection.getresponse()
    connection.close()
    return response


@pytest.mark.parametrize("path", ["admin", "annotate"])
def test_a_first_request_straight_to_a_private_page_shows_nothing(
    path, own_home, tmp_path, new_page, monkeypatch
):
    annotators.made_up_study("Secret study", 1)
    monkeypatch.setenv("MOOTCOURT_LOCAL_WORKER", "0")
    with running_server(tmp_path) as server:
        (page := new_page()).goto(f"{server.url}/{path}")
        expect(page.get_by_text("This page needs an account")).to_be_visible()
        assert not any(words in page.content() for words in ("Secret study", "Workers", "token="))


def test_a_local_server_refuses_proxies_and_other_sites(server):
    assert ask(server, "/_stcore/stream", SOCKET).status == 101
    assert ask(server, "/", {}, version="HTTP/1.0").status == 403
    for headers in [
        {"Host": "lab.example"},
        {"X-Forwarded-For": "127.0.0.1"},
        {"Forwarded": "for=192.0.2.1"},
        {"X-Real-IP": "192.0.2.1"},
        {"Origin": "http://localhost:1"},
    ]:
        assert ask(server, "/", headers).status in (400, 403)
        assert ask(server, "/_stcore/stream", SOCKET | headers).status == 403


def test_behind_a_proxy_nothing_opens_without_an_account(own_home, tmp_path):
    accounts.add(COMMAND_LINE, "ana", "a long password", "researcher")
    proxied = {"Host": "lab.example", "X-Forwarded-For": "192.0.2.1", "X-Forwarded-Proto": "https"}
    with running_server(tmp_path, "--public-url", "https://lab.example/court") as server:
        for headers in (proxied, {}, proxied | {"Cookie": "mootcourt_sign_in=guess"}):
            for path in ("/court/", "/court/attack", "/court/media/a.csv", "/court/static/../x"):
                back = "?next=attack" * (path == "/court/attack")
                sent_to = ask(server, path, headers).getheader("Location")
                assert sent_to == f"/court/account/sign-in{back}"
            assert ask(server, "/court/_stcore/stream", SOCKET | headers).status == 403
        form, path = {"name": "ana", "password": "a long password"}, "/court/account/sign-in"
        assert ask(server, path, proxied | {"Origin": "https://other.example"}, form).status == 403
        assert ask(server, path, proxied, form | {"password": "wrong"}).status == 400
        proxied |= {"Origin": "https://lab.example"}
        for asked, given in [("results%3Fstudy%3Da", "results?study=a"), ("/other.example", "")]:
            answer = ask(server, f"{path}?next={asked}", proxied, form)
            assert answer.getheader("Location") == f"/court/{given}"
        cookie, *flags = ask(server, path, proxied, form).getheader("Set-Cookie").split("; ")
        assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/court"} <= set(flags)
        assert (
            ask(server, "/court/_stcore/stream", SOCKET | proxied | {"Cookie": cookie}).status
            == 101
        )
