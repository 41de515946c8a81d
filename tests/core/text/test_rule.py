import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.errors import MootcourtError
from core.text.rule import TextRule
from core.text.sections import facts_section
from core.text.sentences import sentences
from tests.documents import FACTS, JUDGMENT

DECISION = """Contents
Background 1

I. Background

He sued, as the background shows. The court’s order is AFFIRMED. She paid.

Discussion:
We affirm."""


def kept(rule, text=DECISION):
    applied = rule.apply(text)
    assert len(applied) == len(text)
    return " ".join(applied.split())


def test_headings_and_phrases():
    rule = TextRule(
        start_after=["facts", "background"],
        stop_before=["DISCUSSION", " "],
        drop_phrase=["court's  order is affirmed", "aid"],
    )
    assert kept(rule) == "He sued, as the background shows. She paid."
    assert rule.finds_its_headings(DECISION)
    assert not rule.finds_its_headings("He sued.")
    assert kept(rule, "He sued.") == "He sued."


def test_a_phrase_is_found_across_a_line_break():
    text = "It rained. The appeal is there-\nfore\ndismissed with costs. He left."
    assert kept(TextRule(drop_phrase=["therefore dismissed"]), text) == "It rained. He left."


def test_a_phrase_as_the_audit_quotes_it_is_found():
    text = "He was born in 1970, and lives in pre-war Riga. He left."
    assert kept(TextRule(drop_phrase=["born in and lives in pre war"]), text) == "He left."


def test_a_rule_that_leaves_nothing_is_refused():
    with pytest.raises(MootcourtError, match="leaves nothing"):
        TextRule(drop_phrase=["dismissed"]).apply("Appeal dismissed.")


@pytest.mark.parametrize(
    "judgment",
    [
        JUDGMENT,
        JUDGMENT.replace("\n", "\r\n"),
        "TABLE OF CONTENTS\nTHE FACTS\nTHE LAW\n\n" + JUDGMENT,
        JUDGMENT.replace("THE FACTS", "AS TO THE FACTS").replace("THE LAW", "AS TO THE LAW"),
        JUDGMENT.replace("II. RELEVANT DOMESTIC LAW", "COMPLAINTS"),
    ],
)
def test_the_facts_of_a_full_judgment(judgment):
    assert judgment[slice(*facts_section(judgment))].split() == FACTS.split()


def test_a_judgment_pasted_as_one_line_loses_its_outcome_too():
    flat = " ".join(JUDGMENT.split())
    facts = flat[slice(*facts_section(flat))]
    assert " ".join(FACTS.split()) in facts
    assert "violation" not in facts


@pytest.mark.parametrize("text", [FACTS, f"THE FACTS\n{FACTS}", DECISION])
def test_other_texts_have_no_facts_section(text):
    assert facts_section(text) is None


@pytest.mark.parametrize(
    "expected",
    [
        ["See Rao v. Delta Ltd. [1998] 2 S.C.R. 41, para. 7.", "It binds us."],
        ["12. Mr. J. Smith appealed.", "13. He lost."],
        ["No.", "The claim under 42 U.S.C. § 1983 fails."],
    ],
)
def test_sentences(expected):
    text = " ".join(expected)
    assert [text[slice(*span)] for span in sentences(text)] == expected


def test_wrapping_moves_no_sentence():
    wrapped = "\n\n".join(
        textwrap.fill(part, 50, break_on_hyphens=False) for part in FACTS.split("\n\n")
    )
    assert [wrapped[slice(*s)].split() for s in sentences(wrapped)] == [
        FACTS[slice(*s)].split() for s in sentences(FACTS)
    ]


def test_an_endless_sentence_is_cut_at_its_clauses():
    text = "The Secretary shall-- " + "(a) keep a record of each grant that is made; " * 100
    parts = [text[slice(*span)] for span in sentences(text)]
    assert all(part.endswith(";") and len(part.split()) <= 150 for part in parts)


pieces = [
    "Dr.",
    "No",
    "12.",
    "(a)",
    "it",
    "Held",
    ".",
    "...",
    "?",
    "”",
    " ",
    " ",
    "\n",
    "\n\n",
    "\r\n",
    "\xa0",
    "§",
]


@given(st.lists(st.sampled_from(pieces), max_size=30).map("".join))
def test_sentences_lose_no_text(text):
    spans = sentences(text)
    bounds = [bound for span in spans for bound in span]
    assert bounds == sorted(bounds)
    assert "".join("".join(text[slice(*span)] for span in spans).split()) == "".join(text.split())
