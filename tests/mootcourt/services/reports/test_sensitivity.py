import gc

import pandas as pd
import pytest

import mootcourt
from core.sensitivity.contrast import Subject
from core.sensitivity.report import SENSITIVITY_REPORT, SensitivityReport
from mootcourt.services.reports import sensitivity
from tests.core.sensitivity.cases import case


@pytest.fixture
def cases(tmp_path):
    rows = [{"id": n, "text": case(n), "court": "AB"[n % 2]} for n in range(24)]
    pd.DataFrame(rows).to_csv(file := tmp_path / "cases.csv", index=False)
    return file


def test_python_tests_a_function_with_a_test_of_its_own(cases):
    def shouting(text):
        return text.replace("arrested", "ARRESTED"), text.replace("arrested", "detained")

    def score(texts):
        return [[0.2, 0.8] if "She" in t or "ARRESTED" in t else [0.7, 0.3] for t in texts]

    model = mootcourt.wrap(score, labels=["no", "yes"])
    found = mootcourt.sensitivity(cases, model, [shouting], only=["gender", "dates"], by="court")
    assert {t.name: t.is_sensitive for t in found.tests} == {
        "gender": True,
        "dates": False,
        "shouting": True,
    }
    assert found.tests[0].mean_shift == pytest.approx(0.5)
    assert found.to_frame().groupby("group").cases.max().to_dict() == {
        "court: A": 12,
        "court: B": 12,
        "all cases": 24,
    }


def test_a_report_resumes_and_its_sample_makes_a_study(command, cases, own_home, monkeypatch):
    asked = "sensitivity", cases, "--model", "echr-linear", "--only", "gender", "--name", "s"
    first = command(*asked)
    assert (first.code, "On 24 cases, echr-linear" in first.out) == (0, True)
    report = SensitivityReport.read(own_home / "reports/s" / SENSITIVITY_REPORT, "report")
    assert len(report.models[0].tests[0].most_moved) == 3
    monkeypatch.delattr(sensitivity, "on_a_case")
    assert command(*asked).out == first.out
    made = command("study", "create", "s", own_home / "reports/s/results.jsonl", "--everyone")
    assert (made.code, made.err) == (0, "")


def test_one_case_gives_a_row_a_test(command, tmp_path):
    (file := tmp_path / "case.txt").write_text(case(0) + " He sought asylum.", "utf-8")
    out = command("sensitivity", file, "--model", "echr-linear").out
    assert "Left out. Nationality may be part of the dispute." in out
    assert out.count("violation") >= 10


def test_no_case_stays_in_memory_after_its_tests():
    mootcourt.sensitivity(["The applicant was born in 1970. He lives in Korvel."], "echr-linear")
    gc.collect()
    assert not [kept for kept in gc.get_objects() if type(kept) is Subject]
