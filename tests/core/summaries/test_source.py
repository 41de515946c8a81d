import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import MootcourtError
from core.summaries.baselines import BASELINES
from core.summaries.source import Source
from core.summaries.traits import TRAITS
from core.text.document import Document
from core.text.sentences import sentences

BILL = """SEC. 2. GRANTS.

    (a) In General.--The Secretary of the Interior, acting under 16
U.S.C. 460l, may make grants to
States.
    (b) Limit.--No grant may exceed $1.5 million."""
PIECES = [
    "See",
    "v.",
    "Ltd.",
    "12.",
    "(a)",
    "It binds us.",
    "§",
    "\n",
    "\n\n",
    " ",
    "\r\n",
    "”",
    ";",
]


def source(text):
    return Source.of(Document(text))


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=60).map(" ".join))
def test_the_sentences_lose_no_text(text):
    spans = sentences(text)
    assert "".join("".join(text[start:end] for start, end in spans).split()) == "".join(
        text.split()
    )
    assert all(text[start:end].strip() for start, end in spans)


def test_citations_numbers_and_wrapping_end_no_sentence():
    assert len(source("See Rao v. Delta Ltd. [1998] 2 S.C.R. 41, para. 7. It binds us.")) == 2
    assert source(BILL).lines == [
        "SEC. 2. GRANTS.",
        "(a) In General.--The Secretary of the Interior, acting under 16 U.S.C. 460l, may make "
        "grants to States.",
        "(b) Limit.--No grant may exceed $1.5 million.",
    ]
    assert source(BILL.replace("\n", "\r\n")).lines == source(BILL).lines


def test_the_best_come_in_source_order_and_repeats_last():
    five = source("Bail was set. He paid. Bail was set. He fled. He came back.")
    assert five.best(np.array([5, 1, 5, 2, 3.0]), 3).tolist() == [0, 3, 4]
    assert five.best(np.array([5, 1, 5, 2, 3.0]), 9).tolist() == [0, 1, 2, 3, 4]
    assert five.best(np.array([1, -np.inf, -np.inf, 1, -np.inf]), 3).tolist() == [0, 3]


def test_a_reference_is_checked_and_its_catchphrases_are_sentences():
    assert Source.of_reference("costs\n \nappeal from\nthe tribunal").lines == [
        "costs",
        "appeal from the tribunal",
    ]
    for bad, cause in [(None, "no reference"), ("§ 1", "no words"), ("a " * 30_001, "limit")]:
        with pytest.raises(MootcourtError, match=cause):
            Source.of_reference(bad)


@pytest.mark.parametrize("name", BASELINES)
@pytest.mark.parametrize("text", ["Dismissed.", "It is. So it was.", BILL])
def test_a_baseline_scores_every_sentence_the_same_way_twice(name, text):
    scores = BASELINES[name](source(text))
    assert scores.shape == (len(source(text)),)
    assert np.isfinite(scores).all()
    assert (scores == BASELINES[name](source(text))).all()


def test_case_summarizer_rewards_dates_and_names():
    text = source("It began. They met counsel again. They met Rao in March 1998. It ended there.")
    assert BASELINES["casesummarizer"](text)[1:].argmax() == 1


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=30).map(" ".join))
def test_every_sentence_has_finite_traits(text):
    found = source(f"a {text}")
    assert found.traits.shape == (len(found), TRAITS)
    assert np.isfinite(found.traits).all()
