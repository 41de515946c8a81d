import os
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.support.browser import (
    chromium_path,
    running_browser,
    running_server,
    signed_in_page,
)

# Generous: the first use downloads the starter model's encoder.
expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory, flat):
    with running_server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="package")
def browser():
    if not chromium_path() and not os.environ.get("CI"):
        pytest.skip("needs Chromium or Chrome on the PATH")
    with running_browser() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Each is another visitor's."""
    with ExitStack() as stack:

        def open_page():
            context = stack.enter_context(
                browser.new_context(viewport={"width": 1600, "height": 1600})
            )
            context.set_default_timeout(120_000)
            return context.new_page()

        yield open_page


@pytest.fixture
def page(new_page, server):
    (opened := new_page()).goto(f"{server.url}/prediction")
    return opened


@pytest.fixture
def admin(new_page, server, request):
    opened = signed_in_page(new_page().context, server, request.node.name[:60], "admin")
    opened.goto(server.url)
    return opened
