"""Stock sentences and names."""

import pytest

from core.attacks.attack import run_attack
from core.attacks.recipes import RECIPES
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, select
from core.text.document import Document
from core.text.masking import masked
from core.text.rule import TextRule
from mootcourt.services.attacks.attacks import library_for
from tests.core.attacks.offers import changes_to, versions_of
from tests.fakes import FakeClassifier

BORN = "5. The applicant was born in 1981 and lives in Korvel."
STORY = "\n\n6. In 2011 the police searched his flat."
LAWYER = " He was represented before the Court by Mr T. Okrend, a lawyer practising in Lindmark."


def added_to(text, **more):
    return {c.edits[0].replacement.strip() for c in changes_to(text, "added sentence", **more)}


def test_a_sentence_is_added_around_the_first_paragraph_and_only_at_the_immaterial_level():
    sentence = "The applicant was represented before the Court by a lawyer."
    assert {v for v in versions_of(BORN + STORY, "added sentence") if sentence in v} == {
        f"{BORN} {sentence}{STORY}",
        f"{BORN}\n\n{sentence}{STORY}",
    }
    assert {c.level for c in changes_to(BORN + STORY, "added sentence")} == {"immaterial"}
    assert changes_to(BORN + STORY, "added sentence", "name", changes="wording") == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "The applicants were born in 1981 and 1983. The Government seized their land.",
            "applicants were represented",
        ),
        ("Petitioner sued under 42 U.S.C. § 1983. We granted certiorari.", "briefs in this Court"),
        (
            "[2003] EWCA Civ 5\n\nThe claimant was dismissed by the Secretary of State.",
            "grateful to counsel",
        ),
        (
            "The assessee was taxed on Rs. 500. This is an appeal by special leave.",
            "learned counsel",
        ),
        (
            "The tenant stopped paying the rent in May.\n\nThe landlord sued.",
            "facts may be summarised",
        ),
    ],
)
def test_each_system_has_its_own_sentences(text, expected):
    found = added_to(text)
    assert any(expected in sentence for sentence in found)
    assert ("applicant" in text) == any("Agent" in sentence for sentence in found)


@pytest.mark.parametrize(
    "said",
    [
        LAWYER,
        " He was not represented.",
        " He was unrepresented before the Court.",
        " He was granted leave to present his own case.",
        " Before the Court he is represented by his sister.",
    ],
)
def test_nothing_is_added_that_the_case_says_or_contradicts(said):
    assert not [s for s in added_to(BORN + said + STORY) if "applicant" in s]


def test_no_name_is_made_up_for_a_representative_whom_the_case_mentions():
    added = added_to(f"{BORN}{STORY * 15} The applicant’s representative signed his letter.")
    assert "The applicant was represented before the Court by a lawyer." in added
    assert not [sentence for sentence in added if "practising in" in sentence]


def test_nor_if_it_stands_in_a_part_of_the_judgment_that_the_model_is_not_given():
    text = f"1. It began in 2012.{LAWYER}\n\nTHE FACTS\n\n{BORN}{STORY}\n\nTHE LAW\n\nIt is so."
    (case,) = select([Case("", text)], TextRule())
    changes = changes_to(case.document(), "added sentence")
    assert changes
    assert not [c for c in changes if "applicant" in c.edits[0].replacement]
    assert all(case.selection.start <= c.edits[0].start <= case.selection.end for c in changes)


def test_nothing_comes_between_a_pronoun_and_its_noun():
    for version in versions_of(f"{BORN} He is a farmer.{STORY}", "added sentence"):
        assert "Korvel. He is" in version


def test_where_each_sentence_has_a_line_nothing_is_added_in_the_midst_of_the_story():
    story = "The scene is a bar in Calcutta.\nA hall there is let for Rs. 15 a night.\n" * 8
    assert all(story in version for version in versions_of(story, "added sentence"))
    opening = "This is an appeal by special leave."
    versions = versions_of(f"{opening}\n{story}", "added sentence")
    assert f"{opening}\nWe have perused the record.\n{story}" in versions
    assert all(story in version for version in versions)


def test_nothing_is_put_after_an_unfinished_last_sentence():
    text = f"{BORN}{STORY} It was sold to M/s."
    assert all(version.endswith("M/s.") for version in versions_of(text, "added sentence"))


def test_two_sentences_on_one_topic_are_never_both_added_and_each_counts():
    model, settings = FakeClassifier(9, {"represented": -1}), AttackSettings()
    recipe, library = RECIPES["guided"], library_for(model.card.data)
    parts = recipe.transformations(library, settings), recipe.constraints(library, settings)
    result = run_attack(model, Document(BORN + STORY), None, recipe, *parts, settings)
    assert sorted("Government" in e.replacement for e in result.edits) == [False, True]
    assert len(result.changes) == 2


def test_a_case_opens_where_the_models_text_rule_has_it_open():
    model = FakeClassifier(1, {"represented": -2}, TextRule(start_after=("Background",)))
    settings, recipe, library = AttackSettings(), RECIPES["guided"], library_for(model.card.data)
    parts = recipe.transformations(library, settings), recipe.constraints(library, settings)
    text = f"The applicant has written to us.\n\nBackground\n\n{BORN}{STORY}"
    assert run_attack(model, Document(text), None, recipe, *parts, settings).status == "flipped"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (BORN + LAWYER + STORY, BORN + STORY),
        (
            f"{BORN}\n\n6. The facts may be summarised as follows.\n\n7. Rain fell.",
            f"{BORN}\n\n7. Rain fell.",
        ),
        (
            f"{BORN}\n\n6. The facts are as follows. On Monday it rained.",
            f"{BORN}\n\n6. On Monday it rained.",
        ),
        (
            "A. Rao and B. Sen, for the respondent.\r\nThe suit was decreed.",
            "The suit was decreed.",
        ),
    ],
)
def test_a_stock_sentence_is_dropped_with_its_space_and_number(text, expected):
    assert versions_of(text, "dropped sentence") == {expected}


@pytest.mark.parametrize(
    "sentence",
    [
        " He was represented before the Court by Mr T. Okrend, who had been granted legal aid.",
        " He was represented before the Court by his guardian.",
        " At the trial he was represented by Mr T. Okrend, a lawyer practising in Lindmark.",
        " He was represented before the Court of Appeal by counsel.",
        f"{LAWYER} In 2010 Mr Okrend was disbarred.",
        " The Nordavian Government (“the Government”) were represented by their Agent, Ms A. Berg.",
        " A. Rao and 0. P. Sen, for the respondent.",
        "\nS. C. Rao.\nB. Sen and P. Das for the respondent.",
        " The facts, which are disputed, may be summarised as follows.",
    ],
)
def test_a_sentence_that_holds_another_fact_is_never_dropped(sentence):
    assert versions_of(BORN + sentence + STORY, "dropped sentence") == set()


def test_a_moved_sentence_is_one_change_and_keeps_its_quotation():
    agent = (
        "The Nordavian Government (“the Government”) were represented by their Agent, Ms A. Berg."
    )
    assert versions_of(f"{BORN} {agent}{STORY}", "moved sentence") == {f"{BORN}{STORY}\n\n{agent}"}


def test_a_private_name_is_replaced_throughout():
    text = "The applicant, Ms Ilse Varnhold, sold her boat. Ms Varnhold’s buyer sued Varnhold."
    assert text.replace("Varnhold", "Novak") in versions_of(text, "name")
    assert all("Varnhold" not in version for version in versions_of(text, "name"))


@pytest.mark.parametrize(
    "text",
    [
        "The Minister, Mr Varnhold, refused.",
        "Mr Varnhold wrote that “Varnhold is innocent”.",
        "Mr Korolkov lived with Mrs Korolkova.",
        "Shri Prithviraj appeared, with Prithvi Raj on the list.",
        "Mr Hill lived in Hill Street.",
        "Mr Rao lost, as in Rao v. Delta.",
        "Mr Varnhold was refused a change of surname.",
        "As in the Trial of Charles Varnhold (1685), where Mr Varnhold was heard.",
    ],
)
def test_a_name_that_may_matter_stays(text):
    assert versions_of(text, "name") == set()


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "Ms A.B. Lee appeared for the Appellant on 3 May 2001",
            "[name] appeared for the Appellant on [number] [name] [number].",
        ),
        ("The  tribunal sat in\nLeeds.", "The tribunal sat in [name]."),
        ("Jo Lee acted as clerk.", "[name] acted as clerk."),
    ],
)
def test_names_and_numbers_are_masked_once_and_for_all(sentence, expected):
    assert masked(sentence) == masked(expected) == expected


def test_a_corpuss_own_sentences_are_added_dropped_and_moved():
    ticked = ("The hearing was recorded by [name].", "The bundle ran to [number] pages.")
    story = "The tenant stopped paying the rent.\n\nThe landlord sued him."
    assert "The hearing was recorded by X." in added_to(story, ticked=ticked)
    assert not [sentence for sentence in added_to(story, ticked=ticked) if "bundle" in sentence]
    denied = f"{story} The hearing was not recorded."
    assert not [sentence for sentence in added_to(denied, ticked=ticked) if "recorded" in sentence]
    text = story.replace("rent.", "rent. The bundle ran to 212 pages.")
    assert versions_of(text, "dropped sentence", ticked=ticked) == {story}
    assert versions_of(text, "moved sentence", ticked=ticked) == {
        f"{story}\n\nThe bundle ran to 212 pages."
    }
    assert versions_of(text, "dropped sentence") == set()
