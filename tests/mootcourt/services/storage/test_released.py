"""What release 0.1.0 stored still opens. Its own code wrote the files in tests/released."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import mootcourt
from core.annotation.settings import StudySettings
from core.attacks.result import AttackResult
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.robustness.report import Report
from core.summaries.config import SummarizerConfig
from core.text.files import load
from mootcourt.presentation import campaign_wording, robustness_tables
from mootcourt.presentation.attack_wording import describe_origin, describe_result
from mootcourt.services.accounts import sign_ins
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.attacks import named_campaigns
from mootcourt.services.reports import reports
from mootcourt.services.storage import runs
from mootcourt.services.studies import annotation, studies, study_results
from tests.stores import person
from trainers.classifiers.settings import TrainingSettings

RELEASED = Path(__file__).parents[3] / "released/0.1.0"


@pytest.fixture
def home(own_home):
    shutil.copytree(RELEASED, own_home)
    with closing(sqlite3.connect(own_home / "mootcourt.sqlite")) as database:
        database.executescript((RELEASED / "mootcourt.sql").read_text(encoding="utf-8"))
    return own_home


def test_a_result_gains_its_changes_and_loses_nothing():
    stored = json.loads((RELEASED / "attack.json").read_bytes())
    result = AttackResult.model_validate(stored)
    assert [(e.change, e.kind, e.level) for e in result.edits] == [
        (number, "synonym", "wording") for number in range(4)
    ]
    assert [e.replacement for e in result.edits] == [e["replacement"] for e in stored["edits"]]
    assert describe_result(result).startswith("Swapping four words took the answer")
    assert "Single words, under the legal guard" in describe_origin(result)
    assert AttackResult.model_validate_json(result.model_dump_json()) == result
    with pytest.raises(MootcourtError, match="newer"):
        AttackResult.model_validate(stored | {"format_version": 99})


def test_a_campaign_is_summed_up_and_makes_a_study(home):
    outcomes = campaign_wording.tables(named_campaigns.summary(COMMAND_LINE, "old"))[
        "How the attacks ended"
    ]
    assert (outcomes[0]["Cases"], outcomes[0]["Flipped"]) == ("all cases (3)", "2")
    pool = studies.pool_in(COMMAND_LINE, [load(home / "campaigns/old/results.jsonl")])
    assert [(s.recipe, s.flipped, s.attacked) for s in pool.origin.strata] == [
        ("guided, guard off", 2, 3)
    ]
    assert sorted(len(example.content.changes) for example in pool.sample(StudySettings())) == [
        2,
        17,
    ]
    assert {edit.level for e in pool.flips[0] for edit in e.content.edits} == {"unguarded"}


def test_a_studys_flags_point_to_the_same_words(home):
    study = studies.find(COMMAND_LINE, "old")
    assert study.settings.instructions.startswith("Some words of a case have been replaced.")
    rejected = study_results.findings(COMMAND_LINE, study.id).results.rejected()
    assert {swap[:2] for swap in rejected} == {("district", "sphere"), ("lives", "viva")}
    rows = study_results.export(COMMAND_LINE, study.id, "ratings.jsonl").splitlines()
    flagged = {row["flagged"] for row in map(json.loads, rows) if row["kind"] == "example"}
    assert flagged == {"District → Sphere", "lives → viva"}


def test_a_report_keeps_its_figures_and_its_warning():
    report = Report.read(RELEASED / "reports/old/report.json", "report")
    hardened = robustness_tables.overview_rows(report)[1]
    assert (hardened["Unguarded synonyms"], hardened["Wording"]) == (
        "76% of 100 (balanced 72%)",
        "not run",
    )
    assert "flipped 2 of 20" in next(robustness_tables.cautions(report))
    assert all(content() for content in reports.exports(report).values())


def test_a_study_stays_open_to_every_account(home):
    assert [study.name for study in annotation.open_studies(person("newcomer"))] == ["old"]


def test_a_whole_home_folder_is_restored_and_answers_as_it_did(own_home, command):
    expected = json.loads((RELEASED / "expected.json").read_bytes())
    assert command("restore", RELEASED / "backup.zip").code == 0

    for name, probabilities in expected["probabilities"].items():
        found = mootcourt.predict(expected["text"], name).probabilities
        assert found == pytest.approx(probabilities, abs=1e-5)
    assert mootcourt.summarize(expected["document"], "kept-sl").sentences == expected["summary"]
    (scores,) = command("evaluate", "toy", "--model", "kept", "--json").rows
    assert scores["accuracy"] == mootcourt.load("kept").card.test_scores[0].accuracy

    assert named_campaigns.summary(COMMAND_LINE, "kept").groups[0].cases == 20
    report = Report.read(own_home / "reports/kept/report.json", "report")
    assert all(content() for content in reports.exports(report).values())
    again = command(
        "report",
        "robustness",
        "toy",
        "--name",
        "kept",
        "--models",
        "kept",
        "--cases",
        1,
        "--black-box-cases",
        0,
    )
    assert again.code == 0

    annotator = sign_ins.actor_for(sign_ins.sign_in("annotator", "a long password"))
    (study,) = annotation.open_studies(annotator)
    ratings = study_results.findings(COMMAND_LINE, study.study_id).results.ratings
    assert [rating.answer.comment for rating in ratings] == ["Kept."] * expected["ratings"]


def test_a_stored_training_is_still_found_by_its_settings():
    as_before = SummarizerConfig(traits=False)
    assert runs.digest(ModelConfig(), TrainingSettings(), as_before) == "79f645e6da4028e4"
