import json

import pytest

import mootcourt
from core.datasets.table import as_row
from core.summaries.report import SummaryReport
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from mootcourt.services.summaries import summary_training
from tests import tiny


@pytest.fixture
def pairs(tmp_path):
    file = tmp_path / "pairs.jsonl"
    file.write_text("".join(json.dumps(as_row(case)) + "\n" for case in tiny.summary_cases()))
    return file


def test_summaries_are_spans_of_the_input_in_its_order(run, summarizer, tmp_path):
    text = "Bail  was set.\r\nHe paid\r\nit. He fled. He came back. He was fined."
    rows = [{"id": "five", "text": text}, {"id": "bad", "text": "§"}, {"text": "One. And two."}]
    (tmp_path / "t.jsonl").write_text("\n".join(map(json.dumps, rows)))
    found = run(
        "summarize", tmp_path / "t.jsonl", "--model", summarizer, "--sentences", 3, "--json"
    )
    five, bad, two = found.rows
    starts = [sentence["start"] for sentence in five["sentences"]]
    assert (found.code, len(starts), starts) == (1, 3, sorted(starts))
    assert all(text[s["start"] : s["end"]] == s["text"] for s in five["sentences"])
    assert "no words" in bad["error"]
    assert " ".join(sentence["text"] for sentence in two["sentences"]) == "One. And two."


def test_a_reference_scores_each_summary(run, tmp_path):
    (tmp_path / "case.txt").write_text("It rained. The appeal fails. Costs follow.")
    (tmp_path / "note.txt").write_text("The appeal fails.")
    command = ["summarize", tmp_path / "case.txt", "--model", "oracle", "--model", "lead"]
    assert "needs a reference" in run(*command).err
    (oracle,) = run(*command, "--reference", tmp_path / "note.txt", "--json").rows
    assert oracle["rougeLsum"] == 1
    assert oracle["reward"] == pytest.approx(1, abs=1e-5)
    assert oracle["compared"][0]["rouge1"] == pytest.approx(0.6)


def test_evaluate_gives_baselines_and_marks_training_documents(run, summarizer, pairs):
    (scores,) = run("evaluate", pairs, "--model", summarizer, "--json").rows
    assert scores["rouge1"] > scores["baselines"][0]["rouge1"]
    assert (scores["documents"], scores["seen_in_training"]) == (8, 0)
    every = run("evaluate", pairs, "--model", summarizer, "--split", "all")
    assert "trained or chosen on 40 of these 48" in every.out
    assert "no classifier" in run("predict", pairs, "--model", summarizer).err


def test_a_table_of_summaries_becomes_a_data_set_and_a_model(run, pairs, bert):
    assert "48 cases" in run("data", "import", "pairs", pairs).out
    command = ["train", "summarizer", "pairs", "--name", "own", "--sentences", 2, "--epochs", 1]
    assert "goes on from a supervised" in run(*command, "--method", "ppo").err
    assert "this model" in run(*command, "--encoder", bert).out
    assert "own: A transformer selector" in run("models", "list").out
    assert "Terms of the data" in run("models", "show", "own").out


def test_the_report_has_the_three_tables_and_resumes(run, pairs, bert, monkeypatch):
    command = [
        "report", "summaries", pairs, "--name", "three", "--encoder", bert,
        "--reward-encoder", bert, "--sentences", 2, "--epochs", 1, "--max-cases", 5, "--samples", 4,
    ]  # fmt: skip
    first = run(*command)
    lines = SummaryReport.read(
        artifacts.folder_for(Artifact.REPORT, "three") / "summaries.json", "report"
    ).lines
    assert [sum(table in line.tables for line in lines) for table in (1, 2, 3)] == [8, 7, 6]
    scores = {line.score.system: line.score for line in lines}
    after, before = scores["LSTM + PPO"], scores["LSTM"]
    assert after.gain.value == pytest.approx(after.mean_rouge.value - before.mean_rouge.value)
    assert (
        r"Without R{\_}kw"
        in (artifacts.folder_for(Artifact.REPORT, "three") / "tables.tex").read_text()
    )
    monkeypatch.delattr(summary_training, "train")
    assert run(*command).out == first.out


JUDGMENT = (
    "JUDGMENT\n\n1. The appellant, Smt. Orin, let her shop in 1961 for Rs. 40 a month.\n\n"
    "2. Learned counsel for the appellant contended that the notice to quit was valid.\n\n"
    "3. We have considered the notice, and in our opinion it was served too late.\n\n"
    "4. The appeal is therefore dismissed with costs.\n\n"
    "LAL, J. (dissenting)\n\nI would allow the appeal, since the tenant waived the notice."
)


def test_a_summary_opens_with_the_outcome_and_marks_whose_words_it_takes(command, tmp_path):
    (file := tmp_path / "a.txt").write_text(JUDGMENT)
    asked = "summarize", file, "--sentences", 20
    (own,) = command(*asked, "--json").rows
    assert [span["text"] for span in own["outcome"]] == [
        "4. The appeal is therefore dismissed with costs."
    ]
    assert not any("waived" in sentence["text"] for sentence in own["sentences"])
    last = own["sentences"][-1]
    assert (last["paragraph"], last["author"]) == (4, None)
    out = command(*asked, "--separate-opinions").out
    assert out.startswith("a: Outcome: 4. The appeal")
    assert "] The appeal is therefore dismissed" in out
    assert "[Lal, J., dissenting" in out.partition("I would allow")[0].splitlines()[-1]


def test_only_an_indian_judgment_s_sentences_get_roles():
    def roles(text):
        return [context.role for context in mootcourt.summarize(text, "lead")._comparison.contexts]

    indian = JUDGMENT.partition("LAL")[0] + "Appeal dismissed."
    assert (roles(indian)[1], roles(indian)[-1]) == ("facts", "ruling")
    other = indian.replace("Smt.", "Mrs").replace("Rs. ", "$").replace("Learned counsel", "Counsel")
    assert set(roles(other)) == {None}
