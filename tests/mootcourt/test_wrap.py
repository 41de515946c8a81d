import itertools
import re

import numpy as np
import pandas
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import mootcourt
from core.annotation.settings import StudySettings
from core.text.files import load
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.studies import studies
from tests import tiny

LABELS = ["lost", "won"]
TEXT = "He sued and lost.\n\nIt rained. The appeal was granted. It snowed.\n\nShe paid and left."


def granted(texts):
    return [[0.1, 0.9] if "granted" in text else [0.7, 0.3] for text in texts]


def allowed(text):
    for found in re.finditer("granted|rained", text):
        yield found.start(), found.end(), "allowed"


@pytest.fixture(scope="module")
def frame():
    rows = [
        {"text": c.text, "label": tiny.LABELS[int(c.label)], "split": c.split} for c in tiny.cases()
    ]
    return pandas.DataFrame(rows)


@pytest.fixture(scope="module")
def pipeline(frame):
    return make_pipeline(TfidfVectorizer(), LogisticRegression()).fit(frame.text, frame.label)


@pytest.mark.parametrize(
    "answer",
    [
        [0.1, 0.9],
        np.array([0.1, 0.9]),
        {"won": 0.9, "lost": 0.1},
        [{"label": "won", "score": 0.9}, {"label": "lost", "score": 0.1}],
        "Won",
        1,
        np.int64(1),
    ],
)
def test_a_function_gives_probabilities_or_labels(answer):
    found = mootcourt.predict(TEXT, mootcourt.wrap(lambda texts: [answer] * len(texts), LABELS))
    assert found.label == "won"
    assert found.probabilities in ({}, pytest.approx({"lost": 0.1, "won": 0.9}))


@pytest.mark.parametrize(
    "answers", [[[2.0, -1.0]], [[0.2, 0.2]], [[np.nan, 1]], [[1.0]], ["drawn"], [None], [], "won"]
)
def test_any_other_answer_is_refused(answers):
    with pytest.raises(mootcourt.MootcourtError, match="The function"):
        mootcourt.predict(TEXT, mootcourt.wrap(lambda texts: answers, LABELS))


def test_a_pipelines_columns_follow_its_own_classes(pipeline):
    text, (calm, grave) = tiny.text(1, 30), pipeline.predict_proba([tiny.text(1, 30)])[0]
    for labels in (None, ["grave", "calm"]):
        found = mootcourt.predict(text, mootcourt.wrap(pipeline.predict_proba, labels))
        assert found.probabilities == pytest.approx({"calm": calm, "grave": grave})


def test_a_list_gives_a_frame_in_which_a_bad_text_keeps_its_place():
    rows = mootcourt.predict([TEXT, "", "Refused."], mootcourt.wrap(granted, LABELS)).to_frame()
    assert rows.prediction.fillna(rows.error).tolist() == ["won", "The text is empty.", "lost"]


def test_a_function_that_has_changed_is_asked_again():
    answers = ["won"]
    model = mootcourt.wrap(lambda texts: answers * len(texts), LABELS)
    assert mootcourt.predict(TEXT, model).label == "won"
    answers[0] = "lost"
    assert mootcourt.predict(TEXT, model).label == "lost"


def test_a_heatmap_goes_by_paragraph_then_sentence_then_word():
    asked = []
    model = mootcourt.wrap(lambda texts: asked.extend(texts) or granted(texts), LABELS)
    heatmap = mootcourt.explain(TEXT, model)
    assert [score for *_, score in heatmap.paragraphs] == pytest.approx([0, 1.2, 0])
    assert heatmap.to_frame().query("score > 0").word.tolist() == [
        "The",
        "appeal",
        "was",
        "granted",
    ]
    assert len(asked) == 7
    assert mootcourt.explain(TEXT, model, "deletion").to_frame().query(
        "score > 0"
    ).word.tolist() == ["granted"]
    with pytest.raises(mootcourt.MootcourtError, match="no gradients"):
        mootcourt.explain(TEXT, model, "gradient")


def test_own_parts_are_used_and_enter_the_provenance():
    def keeps_the_order(original, changed):
        return "granted" in changed

    model = mootcourt.wrap(granted, LABELS)
    attack = mootcourt.attack(TEXT, model, transformations=[allowed])
    assert attack.to_frame()[["original", "kind", "level"]].to_numpy().tolist() == [
        ["granted", "allowed", "unguarded"]
    ]
    result = mootcourt.attack(
        TEXT, model, transformations=[allowed], constraints=[keeps_the_order]
    ).result
    assert result.status == "held"
    assert [part.split()[0] for part in result.made_with.own_parts] == [
        "allowed",
        "keeps_the_order",
    ]
    with pytest.raises(mootcourt.MootcourtError, match="within the text"):
        mootcourt.attack(TEXT, model, transformations=[lambda text: [(0, 999, "x")]])


def test_a_function_that_answers_by_chance_is_not_flipped():
    answers = itertools.cycle(["won", "lost", "lost"])
    model = mootcourt.wrap(lambda texts: [next(answers) for _ in texts], LABELS)
    assert mootcourt.attack(TEXT, model, transformations=[allowed]).result.status == "unconfirmed"


def test_evaluation_campaigns_studies_and_reports_take_a_function(
    pipeline, frame, own_home, tmp_path
):
    model = mootcourt.wrap(pipeline.predict_proba)
    assert mootcourt.evaluate(frame, model).to_frame().accuracy[0] == 1
    campaign = mootcourt.campaign(frame, model, cases=3, guard=False, output=tmp_path / "campaign")
    assert campaign.to_frame().status.tolist() == ["flipped"] * 3
    pool = studies.pool_in(COMMAND_LINE, [load(tmp_path / "campaign/results.jsonl")])
    assert len(pool.sample(StudySettings())) == 3
    picky = mootcourt.wrap(
        lambda texts: [
            "?" if t == frame.text.iloc[-1] else pipeline.predict([t])[0] for t in texts
        ],
        tiny.LABELS,
    )
    report = mootcourt.report(frame, model, picky, output=tmp_path / "report", cases=1)
    assert report.report.lines[0].fresh.accuracy.value == 0
    assert (report.to_frame().cases[0], len(report.report.left_out)) == (19, 1)
