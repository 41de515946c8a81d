from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.support.browser import (
    chromium_path,
    running_browser,
    running_server,
    signed_in_page,
)
from core.annotation.examples import pool_of
from core.annotation.settings import StudySettings
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.studies import studies
from tests.programs import need
from tests.stores import MANY_SWAPS, attack

# Generous: the first use downloads the starter model's encoder.
expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def server(tmp_path_factory, flat):
    with running_server(tmp_path_factory.mktemp("server")) as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture(scope="package")
def browser():
    need(chromium_path(), "Chromium or Chrome")
    with running_browser() as running:
        yield running


@pytest.fixture
def new_page(browser):
    """Each is another visitor's."""
    with ExitStack() as stack:

        def open_page(width=1600, height=1600, **options):
            size = {"width": width, "height": height}
            context = stack.enter_context(browser.new_context(viewport=size, **options))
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


@pytest.fixture
def study(server):
    """Five examples of five changes each, for every account, without practice or checks."""
    pool = pool_of([attack(n, swaps=MANY_SWAPS[:5]) for n in range(5)], ["test"])
    name, settings = "Open study", StudySettings(known_items=())
    number = studies.create(COMMAND_LINE, name, pool, settings, is_for_everyone=True)
    yield number
    studies.remove(COMMAND_LINE, number, 100)
