import csv
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from core.attacks.settings import AttackSettings
from core.attacks.statistics import Tally, summarise
from core.encoders.batching import SharedBatches
from core.progress import ignore_progress
from mootcourt.services.attacks import attacks, extras
from mootcourt.services.attacks.campaigns import Campaign
from tests import tiny

SETTINGS = AttackSettings(guard=False, max_edits=10)
CASES = tiny.cases()[-6:]


def test_a_worked_summary():
    tallies = [
        Tally("flipped", 1, False, "wording", False, 2, 10, 20, 1.0),
        Tally("held", 1, True, "immaterial", True, 3, 30, 40, 3.0),
        Tally("out_of_budget", 1, True, "wording", False, 1, 20, 30, 2.0),
        Tally("already_wrong", 0, True, "wording", False, 0, 1, 1, 0.1),
    ]
    found = summarise("all", tallies, max_edits=3)
    assert [point.value for point in found.accuracy_by_edits] == [0.75, 0.5, 0.25, 0.25]
    assert (found.clean_accuracy.value, found.accuracy_under_attack.value) == (0.75, 0.25)
    assert (found.success_rate.value, found.majority_accuracy) == (1 / 3, 0.75)
    assert (found.edits.value, found.edits.low, found.queries.value) == (2, None, 20)
    assert (found.flips_by_level, found.reached_limit) == ({"wording": 1}, 1)
    assert found.queries.low < 20 < found.queries.high


def test_a_spent_budget_with_no_edit_is_not_robust():
    found = summarise(
        "all", [Tally("out_of_budget", 1, True, "wording", False, 0, 1, 1, 0.1)], max_edits=50
    )
    assert (found.clean_accuracy.value, found.accuracy_under_attack.value) == (1, 0)


def test_without_labels_no_accuracy_is_claimed():
    found = summarise(
        "all", [Tally("held", None, True, "wording", False, 3, 1, 1, 0.1)], max_edits=3
    )
    assert (found.clean_accuracy, found.accuracy_by_edits, found.success_rate.value) == (
        None,
        [],
        0,
    )


def test_an_interrupted_campaign_resumes(hierarchical, tmp_path, monkeypatch):
    def run(settings=SETTINGS):
        return Campaign(hierarchical, settings, False, tmp_path).run(CASES, ignore_progress)

    interrupted = run()
    first = [next(interrupted), next(interrupted)]
    interrupted.close()
    with (tmp_path / "results.jsonl").open("a") as log:
        log.write('{"id": "torn')

    attacked, attack = [], attacks.attack
    monkeypatch.setattr(attacks, "attack", lambda *given: attacked.append(1) or attack(*given))
    resumed = list(run())
    assert (resumed[:2], len(attacked)) == (first, 4)
    assert (list(run()), len(attacked)) == (resumed, 4)
    list(run(SETTINGS.model_copy(update={"max_edits": 1})))
    assert len(attacked) == 10


def test_cases_in_parallel_get_the_same_edits_in_order(hierarchical):
    def edits(parallel):
        results = Campaign(hierarchical, SETTINGS, False, None).run(
            CASES, ignore_progress, parallel
        )
        return [result.edits for result in results]

    assert edits(4) == edits(1)


def test_waiting_threads_share_one_batch():
    sizes, gate = [], threading.Event()

    def encode(chunks):
        gate.wait()
        sizes.append(len(chunks))
        return np.array(chunks, np.float32)

    batches = SharedBatches(encode)
    with ThreadPoolExecutor(5) as pool:
        answers = [pool.submit(batches.encode, [[n], [-n]]) for n in range(5)]
        while not all(answer.running() for answer in answers):
            time.sleep(0.01)
        time.sleep(0.2)
        gate.set()
    assert [np.ravel(answer.result()).tolist() for answer in answers] == [[n, -n] for n in range(5)]
    assert (sum(sizes), len(sizes) <= 2) == (10, True)


def test_the_command_takes_the_test_split_and_sums_up(run, table):
    done = run("attack", table, "--model", "tiny-linear", "--no-guard", "--json")
    assert [row["id"] for row in done.rows] == [f"case-{n}" for n in range(140, 160)]
    for words in [
        "test split: 20 of 160",
        "true label: grave (10)",
        "Commonest label",
        "Held means",
    ]:
        assert words in done.err
    assert "was trained on" not in done.err


def test_the_csv_keeps_the_users_columns_as_text(run, tmp_path):
    trained_on = tiny.cases()[1].text
    (tmp_path / "t.csv").write_text(
        f"id,text,label,Judge,status\n=a,{trained_on},1,@SUM(1),open\nb,,0,-2,shut\nc,§,0,,\n"
    )
    flags = ["--model", "tiny", "--no-guard", "--output", tmp_path / "out"]
    done = run("attack", tmp_path / "t.csv", *flags)
    assert (done.code, "trained on 1 case here" in done.out) == (1, True)
    with (tmp_path / "out/cases.csv").open(encoding="utf-8-sig") as file:
        rows = [
            (r["id"], r["status"], r["Judge"], r["input_status"], r["error"])
            for r in csv.DictReader(file)
        ]
    assert rows[:2] == [
        ("'=a", "flipped", "'@SUM(1)", "open", ""),
        ("b", "", "-2", "shut", "The text is empty."),
    ]
    summary = json.loads((tmp_path / "out/summary.json").read_text())
    assert (summary["unusable"], summary["groups"][0]["cases"]) == (2, 1)


def test_a_folder_of_other_files_is_left_alone(run, tmp_path):
    (tmp_path / "cases.csv").write_text("text\nDismissed.\n")
    done = run(
        "attack", tmp_path / "cases.csv", "--model", "tiny", "--no-guard", "--output", tmp_path
    )
    assert "folder of its own" in done.err
    assert (tmp_path / "cases.csv").read_text() == "text\nDismissed.\n"


@pytest.mark.parametrize("flag", ["--recipe=textattack-textfooler", "--sentence-encoder=use"])
def test_a_missing_extra_says_how_to_get_it(run, table, flag, monkeypatch):
    monkeypatch.setattr(extras, "is_installed", lambda extra: False)
    done = run("attack", table, flag)
    assert (done.code, "make run FULL=1" in done.err) == (1, True)
