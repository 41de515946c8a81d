import json
import re
import subprocess
import sys

import pytest

import mootcourt
from tests import tiny


@pytest.fixture
def case(tmp_path):
    (tmp_path / "case.txt").write_bytes(f"7. {tiny.text(1, 12)}\r\nÉ {tiny.text(1, 12)}".encode())
    return tmp_path / "case.txt"


def test_predict_answers_in_order_and_goes_on_past_bad_rows(run, case, tmp_path):
    (tmp_path / "t.csv").write_text(f"id,text\na,{tiny.text(0, 30)}\nb,\nc,§\nd,Dismissed.\n")
    done = run(
        "predict", tmp_path / "t.csv", tmp_path / "gone.txt", case, "--model", "tiny", "--json"
    )
    assert [(row["id"], "error" in row) for row in done.rows] == [
        ("a", False), ("b", True), ("c", True), ("d", False), ("gone", True), ("case", False),
    ]  # fmt: skip
    assert (done.rows[0]["label"], done.rows[0]["label_name"]) == (0, "calm")
    assert sum(done.rows[0]["probabilities"]) == pytest.approx(1)
    assert (done.code, done.err.splitlines()[0]) == (1, "b: The text is empty.")


@pytest.mark.parametrize("method", ["gradient", "deletion"])
def test_explain_counts_characters_of_the_file(run, case, method):
    (row,) = run("explain", case, "--model", "tiny", "--method", method, "--json").rows
    text = case.read_bytes().decode()
    assert [text[w["start"] : w["end"]] for w in row["words"]] == text.replace(".", "").split()
    assert [w["score"] is None for w in row["words"]] == [True] + [False] * 25


def test_an_attacks_output_flips_again_through_predict(run, case, tmp_path):
    (row,) = run(
        "attack", case, "--model", "tiny", "--no-guard", "--max-edits", "20", "--json"
    ).rows
    assert (row["id"], row["status"], row["made_with"]["settings"]["max_edits"]) == (
        "case",
        "flipped",
        20,
    )
    (tmp_path / "again.txt").write_bytes(row["adversarial_text"].encode())
    assert run("predict", tmp_path / "again.txt", "--model", "tiny").out.startswith("again: calm (")


def test_a_level_needs_the_guard(run, case):
    refused = run("attack", case, "--model", "tiny", "--no-guard", "--changes", "wording")
    assert (refused.code, "without the legal guard" in refused.err) == (1, True)


def test_plain_output(run, case):
    assert "flipped. " in run("attack", case, "--model", "tiny", "--no-guard", "--trace").out
    assert "by deletion" in run("explain", case, "--model", "tiny-linear").out
    assert "tiny-linear: A simple baseline" in run("models", "list").out
    assert "not legal advice" in run("models", "show", "tiny").out


def test_evaluate_takes_the_test_split_and_marks_training_cases(run, table):
    (scores,) = run("evaluate", table, "--model", "tiny", "--json").rows
    assert (scores["cases"], scores["seen_in_training"]) == (20, 0)
    assert min(scores["accuracy"], scores["macro_f1"], scores["linear"]["accuracy"]) >= 0.9
    assert (
        "trained on the text of 120 of these 160"
        in run("evaluate", table, "--model", "tiny", "--split", "all").out
    )


def test_train_then_use(run, table, case, bert):
    flags = "--architecture flat --keep first --chunk-tokens 30 --lora-rank 0 --learning-rate 3e-3"
    done = run(
        "train",
        "classifier",
        table,
        "--name",
        "mine",
        "--encoder",
        bert,
        "--labels",
        "no,yes",
        *flags.split(),
    )
    assert (done.code, "TF-IDF baseline" in done.out) == (0, True)
    assert run("predict", case, "--model", "mine", "--json").rows[0]["label_name"] == "yes"


def test_data_convert(run, tmp_path):
    (tmp_path / "EN_dev").mkdir()
    record = {"TEXT": ["One."], "BRANCH": "CHAMBER", "VIOLATED_ARTICLES": ["3"]}
    (tmp_path / "EN_dev/001-9.json").write_text(json.dumps(record))
    assert run("data", "convert", "echr", tmp_path).rows == [
        {"id": "001-9", "text": "One.", "label": 1, "split": "dev", "subset": "judgments"}
        | {"articles": "3", "state": "", "year": ""}
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("predict CASE --model nope", "no classifier “nope”"),
        ("predict missing.txt", "cannot be read"),
        ("attack CASE --recipe nope", "no recipe “nope”"),
        ("attack CASE --max-edits 0", "--max-edits"),
        ("attack CASE --recipe typos --min-cosine 0.9", "no synonym table"),
        ("attack CASE --model tiny --target maybe", "not one of the model's"),
        ("train classifier CASE", "--name"),
        ("data convert nope CASE", "no corpus"),
        ("serve --public-url example.org", "https://"),
    ],
)
def test_an_error_is_one_plain_sentence(run, case, arguments, cause):
    done = run(*(case if word == "CASE" else word for word in arguments.split()))
    assert (done.code, done.out, len(done.err.splitlines())) == (1, "", 1)
    assert cause in done.err


def test_a_case_cannot_drive_the_terminal(run, tmp_path):
    (tmp_path / "t.jsonl").write_text(json.dumps({"id": "a\x1b[2Jb", "text": "Dismissed."}))
    assert run("predict", tmp_path / "t.jsonl", "--model", "tiny").out.startswith("a[2Jb: ")


@pytest.mark.parametrize(
    "module",
    [
        "mootcourt.cli.attack",
        "mootcourt.cli.train",
        "mootcourt.ui.attack.result",
        "mootcourt.ui.case.case_input",
    ],
)
def test_pytorch_waits_until_a_model_is_needed(module):
    code = f"import sys, {module}; print('torch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_the_version_is_printed_and_every_command_has_its_help(command):
    assert command("--version").out == f"mootcourt {mootcourt.__version__}\n"
    listed = command("--help").out.partition("Commands:")[2]
    for name in re.findall(r"^  (\w+)", listed, re.MULTILINE):
        assert f" {name} [OPTIONS]" in command(name, "--help").out
    assert "--changes" in command("attack", "--help").out
