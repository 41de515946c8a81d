"""Nothing that gives a label away, and no case that scores a model, is trained on unawares."""

import json
from dataclasses import replace

import pytest

import mootcourt
from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from tests import tiny
from trainers.classifiers.data import prepare

VERDICTS = ["The appeal is dismissed.", "The appeal is allowed."]
LINEAR = {"architecture": "linear"}

pytestmark = pytest.mark.usefixtures("own_home")


@pytest.fixture
def saved(tmp_path):
    def save(cases, name="cases.jsonl"):
        rows = ({"id": c.id, "text": c.text, "label": c.label, "split": c.split} for c in cases)
        (tmp_path / name).write_text("\n".join(map(json.dumps, rows)))
        return tmp_path / name

    return save


def judged(heading=lambda case: "Discussion"):
    return [
        replace(case, text=f"{case.text}\n\n{heading(case)}\n\n{VERDICTS[int(case.label)]}")
        for case in tiny.cases()
    ]


def test_a_leaked_verdict_stops_training_unless_it_is_hidden_or_the_user_insists(saved):
    table = saved(judged())
    with pytest.raises(MootcourtError, match=r"--drop-phrase '[^']*appeal is (allowed|dismissed)"):
        mootcourt.train(table, "leaky", **LINEAR)
    insisted = mootcourt.train(table, "leaky", despite_leaks=True, **LINEAR).card
    assert "state their own outcome" in insisted.data.limits[0]
    hidden = mootcourt.train(table, "sound", drop_phrase=["appeal is"], **LINEAR).card
    assert hidden.data.limits
    assert all(limit.startswith("Its data's audit warned") for limit in hidden.data.limits)


def test_a_case_without_the_rules_heading_is_listed_in_training_and_refused_after(saved):
    cases = judged(lambda case: "Analysis" if case.id == "case-7" else "Discussion")
    model = mootcourt.train(saved(cases), "cut", stop_before=["Discussion"], **LINEAR)
    assert model.card.training.cases == 119
    assert "lacks a heading of the text rule: case-7." in model.card.data.limits[0]
    assert mootcourt.predict(cases[9].text, model).label == "1"
    with pytest.raises(MootcourtError, match="lacks a heading"):
        mootcourt.predict(cases[7].text, model)
    assert mootcourt.predict(tiny.cases()[7].text, model, part="whole").label == "1"


def test_an_example_from_a_case_that_training_carves_out_is_refused(saved, bert):
    cases = [replace(case, split=None) for case in tiny.cases()]
    examples = saved(prepare(cases, DataNotes(name=""), None, 0).carved[:1], "examples.jsonl")
    with pytest.raises(MootcourtError, match="development or test case"):
        mootcourt.train(
            saved(cases), "m", encoder=str(bert), method="algorithm-2", examples=examples
        )


@pytest.mark.parametrize(("chunks", "is_said"), [(1, True), (10, False)])
def test_the_card_says_if_training_read_less_than_scoring(bert, chunks, is_said):
    settings = tiny.SETTINGS.model_copy(update={"max_chunks": chunks})
    limits = tiny.train("short", tiny.design(bert), settings).card.data.limits
    assert any("while scoring reads all" in limit for limit in limits) == is_said
