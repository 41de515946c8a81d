import json
import os
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

import mootcourt  # noqa: F401  Sets the environment that Hugging Face reads at import.
from tests import tiny

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

_home = tempfile.TemporaryDirectory(prefix="mootcourt-tests-")
os.environ["MOOTCOURT_HOME"] = _home.name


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
    from mootcourt.services import models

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
