"""Multi-label models, and a network's combination with its baseline."""

import json
import random
import shutil

import numpy as np
import pytest
from sklearn.metrics import f1_score

import mootcourt
from core.judgment.calibration import calibrated
from core.judgment.card import Combination
from core.judgment.folder import read_card
from core.judgment.metrics import measure
from core.judgment.scores import log_odds, sigmoid
from core.text.document import Document
from core.text.edits import apply_edits
from tests import tiny
from trainers.classifiers.combination import with_the_best

CUES = {"3": "big", "6": "later", "P1-1": "began"}
TEXT = (
    f"{'the court later was later on a hearing. ' * 6}\n\n{'his judge quickly to a letter. ' * 6}"
)


@pytest.fixture(scope="module")
def sheet(tmp_path_factory):
    rng, lines = random.Random(0), ["text,label,split"]
    for split in ["train"] * 160 + ["dev"] * 40 + ["test"] * 20:
        own = [label for label in CUES if rng.random() < 0.4]
        words = rng.choices(tiny.FILLER, k=30) + [CUES[label] for label in own] * 6
        lines.append(
            f"{' '.join(rng.sample(words, len(words)))}.,{'; '.join(own) or 'none'},{split}"
        )
    (file := tmp_path_factory.mktemp("sets") / "cases.csv").write_text("\n".join(lines))
    return file


@pytest.fixture(scope="module")
def several(sheet, bert):
    design = tiny.design(bert, architecture="attentive").model_dump(exclude_unset=True)
    return mootcourt.train(
        sheet, "several", **design, **tiny.SETTINGS.model_dump(exclude_unset=True)
    )


def combined(model, folder):
    shutil.copytree(model.folder, folder)
    chosen = Combination(dev_scores={}, winner="combined", linear_weight=0.7)
    model.card.model_copy(update={"combination": chosen}).write(folder / "card.json")
    return mootcourt.load(folder)


def test_a_network_and_its_baseline_learn_every_label(several, sheet, command):
    (scores,) = command("evaluate", sheet, "--model", "several", "--json").rows
    assert (
        min(scores["micro_f1"], scores["linear"]["micro_f1"], scores["linear"]["macro_f1"]) > 0.85
    )
    assert [own["label"] for own in scores["by_label"]] == list(CUES)
    assert scores["micro_f1"] == several.card.test_scores[0].micro_f1
    assert mootcourt.predict(TEXT, "several-linear").label == ["6"]


@pytest.mark.parametrize("name", ["several", "several-linear"])
def test_a_question_is_an_ordinary_classifier(several, name, command, tmp_path):
    whole = mootcourt.predict(TEXT, name).probabilities
    result = mootcourt.attack(TEXT, name, label=["6"], guard=False).result
    assert (result.question, result.made_with.model, result.status) == ("6", f"{name}:6", "flipped")
    assert result.before.probabilities[1] == pytest.approx(whole["6"], abs=1e-5)
    assert "6" not in mootcourt.predict(result.adversarial_text, name).label
    assert mootcourt.attack(TEXT, name, label="3; 6", question="3").result.status == "already_wrong"
    (file := tmp_path / "case.txt").write_text(TEXT)
    (row,) = command("explain", file, "--model", name, "--question", "6", "--json").rows
    best = max(row["words"], key=lambda word: word["score"])
    assert (TEXT[best["start"] : best["end"]], row["label_name"]) == ("later", "yes")
    assert len(row["paragraphs"]) == 2
    assert (
        "not one of the model's" in command("attack", file, "--model", name, "--question", "9").err
    )


def test_data_sets_audits_and_reports_take_several_labels(several, sheet, command, tmp_path):
    assert "3 labels" in command("data", "import", "several", sheet).out
    (audit,) = command("data", "audit", "several", "--json").rows
    assert {
        phrase["label"] for phrase in audit["phrases"] if CUES[phrase["label"]] in phrase["words"]
    } == set(CUES)
    few = ["--cases", 1, "--black-box-cases", 0, "--max-edits", 1, "--output", tmp_path]
    assert command("report", "robustness", "several", "--models", "several", *few).code == 0
    lines = json.loads((tmp_path / "report.json").read_bytes())["lines"]
    assert {line["data"] for line in lines} == {f"several, {label}" for label in CUES}


@pytest.mark.parametrize("method", ["adversarial", "algorithm-2"])
def test_it_can_be_hardened(several, sheet, method):
    few = {"epochs": 1, "natural_epochs": 0, "share": 0.02, "device": "cpu"}
    model = mootcourt.train(sheet, f"several-{method}", start_from="several", method=method, **few)
    assert model.card.test_scores[0].micro_f1 > 0.85
    assert read_card(model.baseline).training.settings["method"] == method


def test_f1_is_scikit_learns():
    truth, predicted = np.random.default_rng(0).integers(0, 2, (2, 50, 4))
    found = measure(truth, predicted)
    assert [found.micro_f1, found.macro_f1] == pytest.approx(
        [f1_score(truth, predicted, average=kind) for kind in ("micro", "macro")]
    )


def test_each_label_is_calibrated_and_answers_at_its_threshold(several):
    rng = np.random.default_rng(0)
    odds = rng.normal(-1, 2, (4000, 3))
    logits, truth = (
        odds * [3, 1, 0.5] + [0, 2, -1],
        (rng.random(odds.shape) < sigmoid(odds)).astype(int),
    )
    card = calibrated(several.card, logits, truth)
    probabilities = card.probabilities(scores := card.scores(logits))
    assert np.abs(probabilities - sigmoid(odds)).mean() < 0.02
    thresholds = [question.threshold for question in card.questions]
    assert (card.answers(scores) == (probabilities > thresholds)).all()
    assert 0.14 <= min(thresholds) <= max(thresholds) <= 0.35


def test_the_best_on_dev_wins_and_the_network_wins_a_tie(hierarchical):
    rng = np.random.default_rng(0)
    truth = rng.integers(0, 2, 2000)
    good, other, noise = (
        size * np.eye(2)[truth] + rng.normal(size=(2000, 2)) for size in (1.5, 1.5, 0)
    )
    pairs = [(good, 10 * other), (good, noise), (noise, good), (good, good)]
    winners = [with_the_best(hierarchical.card, *pair, truth).winner for pair in pairs]
    assert winners == ["combined", "neural", "linear", "neural"]


@pytest.mark.parametrize("kind", ["flat", "several"])
def test_a_combination_is_exact_explained_and_attacked(kind, request, tmp_path):
    alone = request.getfixturevalue(kind)
    question = "6" if alone.card.questions else None
    model, document = combined(alone, tmp_path / "both").asking(question), Document(TEXT)
    reading, edits = model.classifier.read(TEXT), [document.words[2].to("subsequently")]
    assert reading.score_edits([edits]) == pytest.approx(
        model.classifier.score([apply_edits(TEXT, edits)]), abs=1e-5
    )
    # The baseline's part is its own log-odds, in the network's calibration.
    linear, own = (
        model.classifier.linear.read(TEXT),
        alone.asking(question).classifier.score([TEXT])[0],
    )
    shift = log_odds(model.card.scores(np.zeros(len(alone.card.labels))), 1)
    assert log_odds(reading.scores, 1) == pytest.approx(
        log_odds(own, 1) + log_odds(linear.scores, 1) - shift
    )
    deleted = log_odds(linear.score_edits([[word.to("")] for word in document.words]), 1)
    assert np.corrcoef(deleted, linear.removal_gains(1, document.words))[0, 1] > 0.8
    assert all(score is not None for *_, score in mootcourt.explain(TEXT, model).words)
    assert mootcourt.attack(TEXT, model, guard=False, patience=0).result.status == "flipped"
    assert model.sha256 != alone.sha256
