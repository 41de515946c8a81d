import os

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium_path, running_browser, running_server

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
def page(browser, server):
    with browser.new_context(viewport={"width": 1366, "height": 1600}) as context:
        context.set_default_timeout(120_000)
        opened = context.new_page()
        opened.goto(server.url)
        yield opened
