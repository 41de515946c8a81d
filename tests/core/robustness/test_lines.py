import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import f1_score

from core.judgment.metrics import measure
from core.robustness.lines import EvaluationSet, Predictions, lines_for
from core.robustness.report import MAJORITY, Report
from core.robustness.settings import ReportSettings
from core.robustness.worst_case import WorstCase
from mootcourt.presentation import robustness_tables
from mootcourt.services.reports import reports


def evaluation_set(truth, data="ECHR"):
    return EvaluationSet(data, ["a", "b", "c"], np.array(truth), np.full(len(truth), ""))


def natural_and_hardened(soft, hard):
    hardened = Predictions("m", hard, method="adversarial", series="hard", natural="soft")
    return [Predictions("m", soft, method="natural", series="soft"), hardened]


@settings(max_examples=25)
@given(st.lists(st.tuples(*[st.integers(0, 2)] * 3), min_size=1, max_size=30))
def test_scores_and_gains_are_scikit_learns(rows):
    truth, soft, hard = np.array(rows).T
    runs = natural_and_hardened(soft, hard)
    natural, hardened, _ = (line.clean for line in lines_for(evaluation_set(truth), runs, 5))
    before, after = measure(truth, soft), measure(truth, hard)
    assert before.macro_f1 == pytest.approx(f1_score(truth, soft, average="macro"))
    assert (natural.macro_f1, natural.accuracy_gain) == (pytest.approx(before.macro_f1), None)
    assert hardened.macro_f1_gain.value == pytest.approx(after.macro_f1 - before.macro_f1, abs=1e-6)
    assert hardened.accuracy_gain.value == pytest.approx(after.accuracy - before.accuracy, abs=1e-6)


def test_intervals_are_paired():
    truth, answers = np.arange(200) % 2, np.random.default_rng(0).integers(0, 2, 200)
    runs = natural_and_hardened(answers, answers)
    gain = list(lines_for(evaluation_set(truth), runs, 5))[1].clean.accuracy_gain
    assert (gain.low, gain.high) == (0, 0)


def hardened_report(data="ECHR"):
    truth = np.array([0, 0, 0, 1, 1])
    run = Predictions(
        "m",
        clean=np.array([0, 0, 1, 1, 1]),
        counterpart="H-BERT",
        method="adversarial",
        attacked={
            "unguarded": WorstCase(
                np.array([0, 1, 1, 0]), np.array([0, 2, 0, 1]), np.array([True])
            ),
            "wording": WorstCase(np.array([0, 0, 1, 1]), np.zeros(4, int)),
        },
        replayed=truth[:4],
    )
    lines = list(lines_for(evaluation_set(truth, data), [run, run], 3))
    return Report(mootcourt="0", settings=ReportSettings(max_edits=3), lines=lines)


def test_the_fresh_attack_is_the_headline_and_nothing_flatters():
    report = hardened_report()
    line, majority = report.lines
    assert (line.seeds, line.curve) == (2, [0.75, 0.5, 0.25, 0.25])
    assert (majority.model, majority.fresh.accuracy.value) == (MAJORITY, 0.75)
    table = robustness_tables.tables(report)[4]
    assert table.rows[0]["Accuracy"].startswith("0.250")
    assert table.rows[0]["Replayed examples only"].startswith("1.000")
    assert table.grid[3] == {
        "Model": "H-BERT",
        "ECHR": "0.250 (paper: 0.693)",
        "SCOTUS": "not run (paper: 0.615)",
        "ILDC": "not run (paper: 0.583)",
    }
    (floor,) = robustness_tables.cautions(report)
    assert floor.endswith("as accurate (75%) under wording and unguarded synonyms.")
    assert line.black_box.flipped == 2
    overview = robustness_tables.overview_rows(report)[0]
    assert [overview[name] for name in ("Wording", "Immaterial changes", "Unguarded synonyms")] == [
        "75% of 4 (balanced 83%)",
        "not run",
        "25% of 4 (balanced 17%)",
    ]


def test_a_name_stays_text_in_every_export():
    report = hardened_report(r"=<b>\input{x}_50%")
    files = {name: content().decode() for name, content in reports.exports(report).items()}
    assert "<b>\\input" not in files["report.html"]
    assert "'=<b>" in files["tables.csv"]
    assert r"{\textbackslash}input{\{}x{\}}{\_}50{\%}" in files["tables.tex"]
    assert Report.model_validate_json(files["report.json"]) == report
