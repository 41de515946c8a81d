"""A real server and a real browser, for benchmarks and the browser tests."""

import contextlib
import os
import re
import secrets
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, BrowserContext, Page, sync_playwright
from playwright.sync_api import TimeoutError as PlaywrightTimeout

from mootcourt.services.accounts import accounts, sign_ins
from mootcourt.services.accounts.roles import COMMAND_LINE, Role
from mootcourt.ui.shared.gate import COOKIE

_START_SECONDS = 60


@dataclass(frozen=True)
class Server:
    url: str
    pid: int
    log: Path


@contextlib.contextmanager
def running_server(folder: Path, *flags: str) -> Iterator[Server]:
    """`mootcourt serve` on a free port, started in `folder`."""
    port = free_port()
    command = [str(Path(sys.executable).with_name("mootcourt")), "serve", f"--port={port}", *flags]
    log, environment = folder / "server.log", os.environ | {"STREAMLIT_SERVER_HEADLESS": "true"}
    with log.open("w") as output:
        process = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=output, stderr=output
        )
    try:
        deadline = time.monotonic() + _START_SECONDS
        while not answers(port):
            if process.poll() is not None or time.monotonic() > deadline:
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        yield Server(f"http://127.0.0.1:{port}", process.pid, log)
    finally:
        process.terminate()
        process.wait(30)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


def answers(port: int) -> bool:
    """It listens before it has started up."""
    with contextlib.suppress(OSError), socket.create_connection(("127.0.0.1", port), 5) as client:
        client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        return bool(client.recv(1))
    return False


def chromium_path() -> str | None:
    return next(
        filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None
    )


@contextlib.contextmanager
def running_browser() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_path())


def signed_in_page(context: BrowserContext, server: Server, name: str, role: Role) -> Page:
    """With a new account in this process's home folder, which must be the server's."""
    accounts.add(COMMAND_LINE, name, password := secrets.token_urlsafe(), role)
    token = sign_ins.sign_in(name, password)
    context.add_cookies([{"name": COOKIE, "value": token, "url": server.url}])
    return context.new_page()


def go_to(page: Page, title: str) -> None:
    page.get_by_role("link", name=title).first.click()


def open_page(page: Page, server: Server, title: str) -> None:
    """As a new visitor."""
    page.goto(f"{server.url}/{title.lower()}")
    if title == "Sensitivity":
        page.get_by_text("This case", exact=True).click()
    page.locator("textarea").wait_for()


def settle(page: Page) -> None:
    page.locator('[data-test-script-state="notRunning"]').wait_for()


def choose(page: Page, label: str, name: str) -> None:
    option = page.get_by_role("option", name=re.compile(rf"^{re.escape(name)}(?: · |$)"))
    # The list closes again if the page is still scrolling or being drawn.
    for _ in range(5):
        page.get_by_role("combobox", name=label).click()
        with contextlib.suppress(PlaywrightTimeout):
            return option.click(timeout=2000)
    raise LookupError(f"{name} was never offered under {label}")
