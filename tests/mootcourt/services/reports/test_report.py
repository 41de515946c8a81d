import csv
import shutil

import pytest

from core.attacks import recipes
from core.robustness.report import Report
from mootcourt.services.attacks import attacks
from mootcourt.services.classification import training
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from tests import tiny


def test_a_grid_gives_the_five_tables_and_resumes(run, table, bert, monkeypatch):
    command = [
        "report", "robustness", table, "--name", "grid", "--encoders", bert,
        "--methods", "natural,adversarial",
        "--chunk-tokens", 40, "--overlap", 8, "--epochs", 4, "--natural-epochs", 3, "--gamma", 0.2,
        "--learning-rate", 3e-3, "--head-learning-rate", 1e-2, "--cases", 6, "--black-box-cases", 1,
        "--max-edits", 1,  # So that a case holds for the black-box check, however the CPU rounds.
    ]  # fmt: skip
    first = run(*command)
    assert first.code == 0
    assert "Table 3. Back-translation, under attack: not run." in first.out
    folder = artifacts.folder_for(Artifact.REPORT, "grid")
    natural, linear, hardened, majority = Report.read(folder / "report.json", "report").lines[:4]
    assert (natural.clean.cases, natural.fresh.cases, natural.replayed) == (20, 6, None)
    assert (hardened.replayed.cases, hardened.black_box.attacks, len(hardened.curve)) == (6, 1, 2)
    assert hardened.fresh.accuracy_gain.value == pytest.approx(
        hardened.curve[-1] - natural.curve[-1]
    )
    for line in (natural, hardened):
        wording, immaterial = (
            line.guarded[level].score.accuracy.value for level in ("wording", "immaterial")
        )
        assert immaterial <= wording
        flipped_blind = line.black_box.flipped if line.black_box else 0
        assert line.fresh.accuracy.value <= line.curve[0] - flipped_blind / 6 + 1e-9
    assert (linear.model, majority.clean.accuracy.value) == ("TF-IDF baseline", 0.5)
    with (folder / "tables.csv").open(encoding="utf-8-sig") as file:
        assert sum(row["subset"] == "all cases" for row in csv.DictReader(file)) == 21

    monkeypatch.delattr(training, "train")
    monkeypatch.delattr(attacks, "attack")
    assert run(*command).out == first.out


def test_a_hardened_linear_model_is_set_against_the_natural_one(run, table, tmp_path):
    linear = "train", "classifier", table, "--architecture", "linear", "--output"
    run(*linear, plain := tmp_path / "plain")
    run(*linear, hard := tmp_path / "hard", "--method", "adversarial")
    asked = "--models", f"{hard},{plain}", "--cases", 2, "--output", tmp_path / "a"
    assert run("report", "robustness", table, *asked).code == 0
    natural, hardened = Report.read(tmp_path / "a/report.json", "report").lines[:2]
    assert (natural.names, natural.replayed, hardened.replayed.cases) == (("plain",), None, 2)
    assert hardened.clean.accuracy_gain.value == pytest.approx(
        hardened.clean.accuracy.value - natural.clean.accuracy.value
    )


def test_trained_models_are_measured_and_a_failed_cell_is_reported(run, table, tmp_path):
    few = ["--cases", 2, "--black-box-cases", 0]
    measured = run(
        "report", "robustness", table, "--models", "tiny", "--output", tmp_path / "a", *few
    )
    assert "H-BERT on bert" in measured.out
    assert tiny.LABELS[1] in (tmp_path / "a/report.html").read_text()
    failed = run(
        "report", "robustness", table, "--encoders", tmp_path, "--output", tmp_path / "b", *few
    )
    assert (failed.code, "No model could be trained" in failed.err) == (1, True)
    assert "other files" in run("report", "robustness", table, "--output", tmp_path, *few).err


def test_a_flip_by_the_black_box_check_alone_counts_and_reaches_the_card(
    run, table, hierarchical, tmp_path, monkeypatch
):
    monkeypatch.setattr(recipes, "guided_search", lambda state, patience: None)
    model = shutil.copytree(hierarchical.folder, tmp_path / "copy")
    run(
        "report",
        "robustness",
        table,
        "--models",
        model,
        "--output",
        tmp_path / "a",
        "--cases",
        4,
        "--update-cards",
    )
    line = Report.read(tmp_path / "a/report.json", "report").lines[0]
    assert line.black_box.flipped > 0
    assert line.fresh.accuracy.value == pytest.approx(line.curve[0] - line.black_box.flipped / 4)
    assert f"{line.fresh.accuracy.value:.0%} (balanced" in run("models", "show", model).out


def test_only_models_that_differ_in_their_seed_alone_share_a_row(
    run, table, hierarchical, bert, tmp_path
):
    for name, change in [("reseeded", {"seed": 1}), ("longer", {"epochs": 5, "seed": 2})]:
        tiny.train(name, tiny.design(bert), tiny.SETTINGS.model_copy(update=change))
    few = ["--cases", 1, "--black-box-cases", 0, "--max-edits", 1, "--output", tmp_path]
    assert (
        "longer (H-BERT on"
        in run("report", "robustness", table, "--models", "tiny,longer,reseeded", *few).out
    )
    lines = Report.read(tmp_path / "report.json", "report").lines[:3]
    assert [(line.names, line.seeds) for line in lines] == [
        (("tiny", "reseeded"), 2),
        (("longer",), 1),
        (("tiny-linear",), 1),
    ]
