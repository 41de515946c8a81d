import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.datasets.corpora.registry import find_corpus
from core.datasets.label_sets import are_sets, as_set, members
from core.datasets.own import table_cases
from core.datasets.settings import LabelSettings
from core.datasets.sheet import read_rows
from core.progress import ignore_progress
from core.text.files import File

EXPECTED = ['["3", "6"]', '["6"]', '["3"]', "[]"]


def labels(content, name="cases.csv", **settings):
    rows = read_rows(File(name, content.encode()), "text")
    return [
        c.problem or c.label
        for c, _ in table_cases(rows, LabelSettings(**settings), ignore_progress)
    ]


@pytest.mark.parametrize(
    "cells",
    [
        ["3; 6", "6", "3", "none"],
        ["6,3", "6.0", " 3", "None"],
        ["3|6|", "6", "3", "-"],
        ["['3', '6']", "['6']", "[3]", "[]"],
        ["['3' '6']", "[6]", "[3]", "[]"],
    ],
)
def test_a_cell_is_read_however_it_is_typed(cells):
    assert labels("text,label\n" + "".join(f'case,"{cell}"\n' for cell in cells)) == EXPECTED


def test_lists_and_columns_give_the_same():
    rows = (json.dumps({"text": "case", "label": own}) for own in ([6, 3], ["6"], [3], []))
    assert labels("\n".join(rows), "cases.jsonl") == EXPECTED
    sheet = "text,3,6\na,x,Yes\nb,,1\nc,TRUE,0\nd,no,\ne,maybe,1\n"
    assert labels(sheet, label_columns=("3", "6")) == [
        *EXPECTED,
        "Its “3” is “maybe”, not yes or no.",
    ]


def test_a_blank_is_not_taken_for_no_label_and_each_label_can_be_renamed():
    found = labels("text,label\na,3; 6\nb,6\nc,3\nd,\n", merge=["6=fair"], drop=["3"])
    assert found[:3] == ['["fair"]', '["fair"]', "[]"]
    assert "Write “none”" in found[3]


def test_a_label_with_a_mark_in_it_stays_one_label():
    assert not are_sets(["Allowed; costs reserved", "Allowed", "Allowed, in part", "Dismissed"])
    assert members("Due process, procedural", ["due process, procedural"]) == [
        "Due process, procedural"
    ]


@given(st.lists(st.text(min_size=1).map(str.strip).filter(bool), unique=True))
def test_any_names_survive_being_stored(names):
    assert members(as_set(names)) == names


def test_lexglue_is_read_from_the_hubs_tables_and_from_its_raw_files(tmp_path):
    raw = {
        "case_id": "x",
        "facts": ["One.", "Two."],
        "violated_articles": ["13", "6"],
        "allegedly_violated_articles": ["P1-1", "6"],
    }
    hub = [{"text": ["One.", "Two."], "labels": own} for own in ([3, 9], [], [10])]
    (tmp_path / "test.jsonl").write_text(json.dumps(raw))
    (tmp_path / "validation-00000-of-00001.jsonl").write_text("\n".join(map(json.dumps, hub)))
    for name, first in [("ecthr_a", '["6"]'), ("ecthr_b", '["6", "P1-1"]')]:
        *cases, bad = find_corpus(name).load(tmp_path)
        assert [(c.label, c.split) for c in cases] == [
            (first, "test"),
            ('["6", "P1-1"]', "dev"),
            ("[]", "dev"),
        ]
        assert ({case.text for case in cases}, bool(bad.problem)) == ({"One.\n\nTwo."}, True)


def test_echr_keeps_its_articles_state_and_year(tmp_path):
    (tmp_path / "EN_train").mkdir()
    record = {
        "TEXT": ["Facts."],
        "VIOLATED_ARTICLES": ["P1", "13", "6"],
        "VIOLATED_PARAGRAPHS": ["6-1", "P1-1"],
        "RESPONDENT": "AUT",
        "DATE": 2010,
    }
    for branch in ("CHAMBER", "ADMISSIBILITY"):
        (tmp_path / f"EN_train/{branch}.json").write_text(json.dumps(record | {"BRANCH": branch}))
    (case,) = find_corpus("echr-articles").load(tmp_path)
    assert case.label == '["6", "P1-1"]'
    assert case.other_columns == {"articles": "6; 13; P1-1", "state": "AUT", "year": "2010"}


@pytest.mark.parametrize(
    ("conclusion", "articles"),
    [
        ("Violation of Art. 6-1;Violation of P1-1;Remainder inadmissible", "6; P1-1"),
        ("Violations of Art. 6 and P1-1 (enforcement);Violation of P4-2-2", "6; P1-1; P4-2"),
        ("Violation of Art. 6;No violation of P1-1;Not necessary to examine P1-3", "6"),
        ("Violation of Art. 6 (P1-1 does not apply);Inadmissible under P1-1", "6"),
    ],
)
def test_echr_reads_the_protocols_that_only_its_conclusion_names(tmp_path, conclusion, articles):
    record = {"TEXT": ["Facts."], "BRANCH": "CHAMBER", "VIOLATED_ARTICLES": ["6"]}
    (tmp_path / "EN_train").mkdir()
    (tmp_path / "EN_train/1.json").write_text(json.dumps(record | {"CONCLUSION": conclusion}))
    (case,) = find_corpus("echr-articles").load(tmp_path)
    assert (case.other_columns["articles"], case.text) == (articles, "Facts.")
    assert ("P1-1" in case.label) == ("P1-1" in articles)
