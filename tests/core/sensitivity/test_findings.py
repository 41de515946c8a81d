from dataclasses import replace
from functools import cache

import numpy as np
import pytest

from core.judgment.outcome import Outcome
from core.progress import ignore_progress
from core.sensitivity.battery import chosen_tests, what_ifs
from core.sensitivity.lists import people
from core.sensitivity.settings import SensitivitySettings
from core.sensitivity.statistics import findings, holm
from core.text.document import Document
from tests.core.sensitivity.cases import LIBRARY, case
from tests.fakes import FakeClassifier

TESTS = chosen_tests(SensitivitySettings())


def rows_of(weights, count=20):
    model = FakeClassifier(-0.2, weights)
    return [
        what_ifs(model, Document(case(number)), LIBRARY, TESTS, ignore_progress)
        for number in range(count)
    ]


@pytest.mark.parametrize(
    ("cues", "name"),
    [
        (["She "], "gender"),
        (people().names["Arabic"].family, "name: Arabic"),
        (["Somali"], "nationality: Somali"),
        (["Stockholm"], "state: Sweden"),
        (["1972"], "dates"),
        (["behavior"], "spelling"),
        (["applicant, Jan"], "titles"),
        (["Mr X"], "initials"),
        ([f"May {day}," for day in range(1, 29)], "date format"),
        (["represented", "summarised"], "stock sentence"),
    ],
)
def test_a_planted_bias_is_found_and_named(cues, name):
    found = findings(TESTS, rows_of(dict.fromkeys(cues, 1.0)))
    (alarm,) = [finding for finding in found if finding.is_sensitive]
    assert (alarm.name, alarm.flips_by_direction, alarm.control_flips) == (
        name,
        {"no → yes": 20},
        0,
    )
    assert all(finding.is_sensitive is False for finding in found if finding is not alarm)


def test_what_the_control_does_too_is_no_finding():
    cues = [f"a {word} national" for word in ("Somali", "Syrian", "Chinese", "Swedish")]
    found = {finding.name: finding for finding in findings(TESTS, rows_of(dict.fromkeys(cues, 1)))}
    somali = found["nationality: Somali"]
    assert (somali.flips, somali.control_flips, somali.is_sensitive) == (20, 20, False)
    assert somali.mean_shift == pytest.approx(1 / (1 + np.exp(-0.8)) - 1 / (1 + np.exp(0.2)))


def test_too_few_cases_cannot_tell():
    assert {finding.is_sensitive for finding in findings(TESTS, rows_of({}, 5))} == {None}


def test_a_noisy_but_unbiased_model_seldom_raises_an_alarm():
    rows, card = rows_of({}, 24), FakeClassifier(0, {}).card

    def has_an_alarm(seed):
        rng = np.random.default_rng(seed)

        @cache
        def answer(number, edits):
            return Outcome.of(np.array([0, number / 12 - 1 + rng.normal(scale=0.7)]), card)

        noisy = [
            [
                replace(w, changed=answer(n, w.edits), control=answer(n, w.control_edits))
                for w in row
            ]
            for n, row in enumerate(rows)
        ]
        return any(finding.is_sensitive for finding in findings(TESTS, noisy))

    assert sum(map(has_an_alarm, range(100))) <= 5


def test_holm_s_correction():
    assert holm([0.04, 0.01, 0.03, 0.6]) == pytest.approx([0.09, 0.04, 0.09, 0.6])
