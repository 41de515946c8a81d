import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import MootcourtError
from core.judgment.external.replies import Token, logits_of

LABELS = ["violation", "no violation", "no"]


def tokens(*places):
    logs = [{token: math.log(share) for token, share in place.items()} for place in places]
    return [Token(*next(iter(place.items())), place) for place in logs]


@pytest.mark.parametrize(
    ("reply", "label"),
    [
        ("No violation.", 1),
        ("**Violation**", 0),
        ("Answer: no_violation", 1),
        ("<think>no violation?</think>\n\nviolation", 0),
        ("No.", 2),
        ("Violation. The detention was too long.", 0),
        ("There was a violation.", None),
        ("Violation. Or rather no violation.", None),
        ("violations", None),
        ("", None),
    ],
)
def test_a_reply_is_a_label_or_an_error(reply, label):
    if label is None:
        with pytest.raises(MootcourtError, match="not one of its labels"):
            logits_of(reply, [], LABELS)
    else:
        assert logits_of(reply, [], LABELS).argmax() == label


def test_labels_that_begin_alike_are_told_apart_by_later_tokens():
    said = tokens({"Appeal": 0.9, "I": 0.1}, {" allowed": 0.6, " dis": 0.3, " Allowed": 0.1})
    logits = logits_of("Appeal allowed", said, ["appeal allowed", "appeal dismissed"])
    assert np.exp(logits) == pytest.approx([0.63, 0.27])


def test_a_label_that_is_not_among_the_tokens_gets_no_more_than_the_least_of_them():
    logits = logits_of("yes", tokens({"yes": 0.9, "The": 0.01}), ["yes", "no"])
    assert np.exp(logits) == pytest.approx([0.9, 0.01])


@given(
    st.dictionaries(
        st.sampled_from(["No", "no", " viol", "Viol", "*", "x"]), st.floats(0.001, 0.15)
    )
)
def test_the_answer_is_always_the_one_that_was_given(rivals):
    logits = logits_of("violation", tokens({"violation": 0.1} | rivals), LABELS)
    assert (logits.argmax(), np.isfinite(logits).all()) == (0, True)
