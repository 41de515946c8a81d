import numpy as np
import pytest

from core.robustness.worst_case import Attempt, worst_case

ATTEMPTS = [
    Attempt(0, 1, 50, "wording"),
    Attempt(0, 0, 9, "wording"),
    Attempt(0, 0, 4, "wording"),
    Attempt(1, 0, 1, "immaterial"),
    Attempt(2, 0, 7, "unguarded"),
    Attempt(3, 1, 2, "unguarded"),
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
