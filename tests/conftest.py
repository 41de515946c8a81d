import json
import os
import sys
import tempfile
import uuid
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import settings
from sqlalchemy import make_url

import mootcourt  # noqa: F401  Sets the environment that Hugging Face reads at import.
from db.engine import connect
from mootcourt.cli import main
from tests import tiny
from tests.chat_server import ChatServer

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_home = tempfile.TemporaryDirectory(prefix="mootcourt-tests-")
os.environ["MOOTCOURT_HOME"] = _home.name
for name in ("DATABASE_URL", "QUEUE_URL", "PUBLIC_URL", "LOCAL_WORKER"):
    os.environ.pop(f"MOOTCOURT_{name}", None)


def pytest_unconfigure():
    _home.cleanup()


@pytest.fixture(scope="session")
def bert(tmp_path_factory):
    return tiny.save_bert(tmp_path_factory.mktemp("bert"))


@pytest.fixture(scope="session")
def roberta(tmp_path_factory):
    return tiny.save_roberta(tmp_path_factory.mktemp("roberta"))


@pytest.fixture(scope="session")
def table(tmp_path_factory):
    file = tmp_path_factory.mktemp("data") / "cases.jsonl"
    rows = [{k: v for k, v in vars(case).items() if v} for case in tiny.cases()]
    file.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return file


@pytest.fixture(scope="session")
def hierarchical(bert):
    """Named "tiny", with its baseline "tiny-linear"."""
    return tiny.train("tiny", tiny.design(bert))


@pytest.fixture(scope="session")
def flat(roberta):
    return tiny.train("tiny-flat", tiny.design(roberta, architecture="flat", lora_rank=0))


@pytest.fixture(scope="session")
def linear(hierarchical):
    from mootcourt.services.models import models

    return models.load("tiny-linear")


@pytest.fixture(scope="session")
def summarizer(bert):
    tiny.train_summarizer("tiny-sl", bert)
    return "tiny-sl"


@pytest.fixture(params=["hierarchical", "flat", "linear"])
def model(request):
    return request.getfixturevalue(request.param)


@pytest.fixture(scope="session")
def real_data():
    """Court documents and corpora that are not part of the project."""
    folder = Path(os.environ.get("MOOTCOURT_TEST_DATA", Path(__file__).parents[2] / "shared/data"))
    if not folder.is_dir():
        pytest.skip("needs real data in MOOTCOURT_TEST_DATA")
    return folder


@pytest.fixture
def own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def chat_server():
    yield (server := ChatServer())
    server.stop()


@pytest.fixture
def new_postgres():
    """Makes empty databases on the server that MOOTCOURT_TEST_POSTGRES names."""
    if not (url := os.environ.get("MOOTCOURT_TEST_POSTGRES")):
        pytest.skip("needs a server's URL in MOOTCOURT_TEST_POSTGRES")
    names, server = [], connect(url).execution_options(isolation_level="AUTOCOMMIT")

    def make():
        names.append(f"test_{uuid.uuid4().hex}")
        with server.connect() as connection:
            connection.exec_driver_sql(f"CREATE DATABASE {names[-1]}")
        return make_url(url).set(database=names[-1]).render_as_string(hide_password=False)

    yield make
    with server.connect() as connection:
        for name in names:
            connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    server.engine.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, own_home, monkeypatch):
    if request.param == "postgresql":
        monkeypatch.setenv("MOOTCOURT_DATABASE_URL", request.getfixturevalue("new_postgres")())
    return request.param


@pytest.fixture
def command(capsys, monkeypatch):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["mootcourt", *map(str, arguments)])
        with pytest.raises(SystemExit) as exit:
            main()
        out, err = capsys.readouterr()
        rows = [json.loads(line) for line in out.splitlines()] if out.startswith("{") else None
        return SimpleNamespace(code=exit.value.code, out=out, err=err, rows=rows)

    return run
