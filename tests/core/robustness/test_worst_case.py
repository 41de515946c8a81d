import numpy as np
import pytest

from core.robustness.worst_case import Trial, worst_case

ATTEMPTS = [
    Trial(0, 1, 50, "wording"),
    Trial(0, 0, 9, "wording"),
    Trial(0, 0, 4, "wording"),
    Trial(1, 0, 1, "immaterial"),
    Trial(2, 0, 7, "unguarded"),
    Trial(3, 1, 2, "unguarded"),
]


@pytest.mark.parametrize(
    ("level", "answers", "changes"),
    [
        ("wording", [0, 1, 1, 0], [4, 0, 0, 0]),
        ("immaterial", [0, 0, 1, 0], [4, 1, 0, 0]),
        ("unguarded", [1, 1, 0, 0], [0, 0, 7, 0]),
    ],
)
def test_one_flip_outweighs_any_number_of_holds_and_no_attack_mends_a_wrong_answer(
    level, answers, changes
):
    found = worst_case(np.array([1, 1, 1, 0]), np.ones(4, int), ATTEMPTS, level)
    assert (found.answers.tolist(), found.changes.tolist()) == (answers, changes)
