import subprocess
import sys

import pytest

import mootcourt
from core.encoders import hub
from core.errors import MootcourtError
from tests import documents, tiny

TEXT = f"<b>x</b> {tiny.text(1, 30)} It rained."


def test_the_import_and_the_commands_help_load_nothing_heavy():
    heavy = "{'torch', 'sqlalchemy', 'scipy', 'streamlit', 'bs4'}"
    code = f"import sys, mootcourt.cli; sys.exit(bool({heavy} & sys.modules.keys()))"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
    assert all(callable(getattr(mootcourt, name)) for name in mootcourt.__all__)


def test_results_agree_with_the_commands_and_show_themselves(run, summarizer, tmp_path):
    (file := tmp_path / "case.txt").write_text(TEXT)
    prediction = mootcourt.predict(mootcourt.read(file), "tiny")
    (row,) = run("predict", file, "--model", "tiny", "--json").rows
    assert prediction.probabilities == dict(zip(tiny.LABELS, row["probabilities"], strict=True))
    assert all("grave" in shown for shown in (repr(prediction), prediction._repr_html_()))
    attack = mootcourt.attack(TEXT, mootcourt.load("tiny"), guard=False)
    assert (
        mootcourt.predict(attack.result.adversarial_text, "tiny").label
        == attack.result.after.label_name
    )
    summaries = mootcourt.summarize(TEXT, summarizer, "lead", sentences=1, reference="It rained.")
    assert summaries.scores["lead"]["rouge2"] == 0
    for result in (attack, summaries, mootcourt.explain(TEXT, "tiny")):
        assert "&lt;" in result._repr_html_()
        assert "<b>x" not in result._repr_html_()


def test_a_full_judgment_is_cut_to_its_facts_with_offsets_kept(hierarchical, capsys):
    text = documents.JUDGMENT
    assert mootcourt.explain(text, "tiny").words[-1][1] < text.index("FOR THESE REASONS")
    assert "facts" in capsys.readouterr().err
    assert (
        "FOR THESE REASONS"
        in mootcourt.attack(text, "tiny", guard=False, max_edits=1).result.adversarial_text
    )


def test_training_takes_the_commands_flags(table):
    model = mootcourt.train(table, "by-python", architecture="linear", labels=["no", "yes"], seed=1)
    assert mootcourt.predict(TEXT, model).label == "yes"
    for wrong, cause in [({"epochs": 0}, "epochs: "), ({"epoch": 1}, "epoch: ")]:
        with pytest.raises(mootcourt.MootcourtError, match=cause):
            mootcourt.train(table, "other", **wrong)


def test_download_goes_on_past_a_model_that_cannot_be_had(command, monkeypatch):
    def fetch(source, revision, progress):
        if "opus" in source:
            raise MootcourtError(f"{source} is out of reach.")

    monkeypatch.setattr(hub, "pretrained_folder", fetch)
    assert command("models", "download").code == 0
    done = command("models", "download", "--papers")
    assert (done.code, done.err.count("out of reach"), "distilroberta" in done.out) == (1, 2, True)
