import json
import shutil
from collections import Counter
from pathlib import Path

import pytest

from core.datasets.cases import Case
from core.datasets.corpora.echr import load_echr
from core.errors import MootcourtError


@pytest.fixture
def corpus(tmp_path):
    for folder, name, branch, violated in [
        ("EN_test", "001-2", "ADMISSIBILITY", []),
        ("EN_train", "001-1", "CHAMBER", ["6"]),
        ("EN_train_Anon", "001-1", "CHAMBER", ["6"]),
    ]:
        record = {"BRANCH": branch, "VIOLATED_ARTICLES": violated, "CONCLUSION": "Violation"}
        (tmp_path / "echr" / folder).mkdir(parents=True)
        file = tmp_path / "echr" / folder / f"{name}.json"
        file.write_text(json.dumps(record | {"TEXT": ["5. One.", "6. Two."]}))
    return tmp_path / "echr"


@pytest.mark.parametrize("form", [None, "zip", "xztar"])
def test_every_form_gives_the_facts_alone(corpus, form):
    path = Path(shutil.make_archive(str(corpus), form, corpus)) if form else corpus
    facts, unknown = "5. One.\n\n6. Two.", {"state": "", "year": ""}
    assert load_echr(path) == [
        Case("001-1", facts, "1", "train", "judgments", None, {"articles": "6"} | unknown),
        Case(
            "001-2",
            facts,
            "0",
            "test",
            "admissibility decisions",
            None,
            {"articles": "none"} | unknown,
        ),
    ]


def test_a_broken_case_does_not_stop_the_others(corpus):
    (corpus / "EN_train/001-3.json").write_text("{")
    assert [bool(case.problem) for case in load_echr(corpus)] == [False, True, False]


def test_a_wrong_path_is_named(tmp_path):
    with pytest.raises(MootcourtError, match="no cases"):
        load_echr(tmp_path)
    (tmp_path / "a.zip").write_text("no")
    with pytest.raises(MootcourtError, match="damaged"):
        load_echr(tmp_path / "a.zip")


def test_the_real_corpus_has_its_published_sizes(real_data):
    sizes = Counter(case.split for case in load_echr(real_data / "echr.tar.xz") if not case.problem)
    assert (sizes["train"], sizes["dev"]) == (7100, 1380)
