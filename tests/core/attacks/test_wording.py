"""Phrases, structures, notations and terms: what they write, and what they leave alone."""

import re
import textwrap

import pytest
from hypothesis import given, settings

from core.assets import ASSETS
from core.attacks.resources.phrasebook import Phrasebook
from core.attacks.resources.protected import ProtectedWords
from core.errors import MootcourtError
from core.text.edits import apply_edits
from mootcourt.services.datasets.samples import sample_cases
from tests.core.attacks.offers import changes_to, versions_of
from tests.strategies import awkward_texts

PHRASEBOOK = Phrasebook([ASSETS / "phrases.txt"])


@pytest.mark.parametrize(
    ("kind", "text", "expected"),
    [
        ("phrase", "Pursuant to section 5 it was sold.", "Under section 5 it was sold."),
        ("phrase", "The applicant lodged an appeal.", "The applicant appealed."),
        ("phrase", "They are lodging a fresh claim.", "They are filing a fresh claim."),
        ("phrase", "He left prior\nto the trial.", "He left before the trial."),
        (
            "structure",
            "7. On 3 May 2001 the Regional Court dismissed the appeal.",
            "7. The Regional Court dismissed the appeal on 3 May 2001.",
        ),
        (
            "structure",
            "The insurer paid. However, the court found it late.",
            "The insurer paid. The court, however, found it late.",
        ),
        (
            "structure",
            "Because the rent was late, the court allowed the claim.",
            "The court allowed the claim, because the rent was late.",
        ),
        (
            "structure",
            "The applicant was born in 1981 and lives in Korvel.",
            "The applicant, who was born in 1981, lives in Korvel.",
        ),
        (
            "structure",
            "The court quashed the judgment and remitted the case.",
            "The court quashed the judgment. It remitted the case.",
        ),
        (
            "structure",
            "She left the town. She sold her car.",
            "She left the town; she sold her car.",
        ),
        ("structure", "He stated that he was ill.", "He stated he was ill."),
        ("structure", "He said he was ill.", "He said that he was ill."),
        (
            "notation",
            "On 3 May 2001 he left. He died on 22 June 2002.",
            "On May 3, 2001, he left. He died on June 22, 2002.",
        ),
        ("notation", "He left on May 3, 2001.", "He left on 3rd May 2001."),
        ("notation", "He owed EUR 1,500 and EUR 20.", "He owed 1,500 euros and 20 euros."),
        ("notation", "So Mr Orr met Mrs Day.", "So Mr. Orr met Mrs. Day."),
        (
            "notation",
            "The Labour Court recognised the offence of “organised crime”.",
            "The Labour Court recognized the offense of “organised crime”.",
        ),
        (
            "term",
            "She bought a flat in May. The flats were new.",
            "She bought an apartment in May. The apartments were new.",
        ),
    ],
)
def test_what_is_offered(kind, text, expected):
    assert expected in versions_of(text, kind)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("phrase", "It said: “Pursuant to section 5 it was sold.”"),
        ("structure", "On 3 May 2001 the decision issued by the court was quashed."),
        ("structure", "She left the town.\n\nShe sold her car."),
        ("structure", "He said that the rent was late, but the court refused."),
        ("notation", "He came between 3 and 4 May 2001."),
        ("notation", "It cites the June 1, 1983, letter."),
        ("term", "She sold the flat at a flat rate."),
        ("term", "She sold the flat and bought an apartment."),
        ("term", "She sold the flat (“the flat”) in May."),
    ],
)
def test_what_is_left_alone(kind, text):
    assert versions_of(text, kind) == set()


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("The bank claimed the principal debt with interest.", "principal"),
        ("The bank claimed the entire debt with interest.", "entire"),
        ("He wrote to the court, asking for the annulment of the sale.", "asking"),
        ("He wrote to the court, replying on the merits of the sale.", "replying"),
        ("The doctor recorded the following injuries: two bruises.", "following"),
        ("The court held that the sale was void.", "held"),
        ("The court found that the sale was void.", "found"),
        ("The parties stipulated that he was disabled.", "stipulated"),
        ("He returned the purchased goods to the shop.", "purchased"),
        ("It was urgent, but with respect to the learned Judge we disagree.", "with respect"),
        ("He relied on Ash v. Elm, 61 F.3d 911 (CA9, July 21, 1995), and lost.", "July 21, 1995"),
        ("The land passed under the Act of March 3, 1875.", "March 3, 1875"),
        ('We said: " A rule can be characterized as vital," and so on.', "characterized"),
        ('We said, " A rule can be characterized as vital.\n" So it is.', "characterized"),
        ('It runs: "If it is not labelled.\n" So it is.', "labelled"),
        ('He testified:\n\n"Dr. Orr: I left.\n\n"Counsel: When?', "Dr. Orr"),
        ("No order shall be made prior to the hearing.", "prior to"),
        ("He practised as a doctor of medicine.", "doctor"),
        ("A complaint filed with the agency was late.", "filed"),
        ("He fell in the course of his employment.", "in the course of"),
    ],
)
def test_a_word_with_a_sense_or_a_complement_of_its_own_stays(text, word):
    assert all(word in version for version in versions_of(text))


def test_a_verb_keeps_the_preposition_that_it_takes():
    text = "The applicant lodged an appeal against the order with the Regional Court."
    assert not [version for version in versions_of(text) if "appealed" in version]


@pytest.mark.parametrize("title", sample_cases())
def test_no_rewording_alters_a_number_a_negation_a_modal_a_role_or_a_quotation(title):
    def substance(text):
        fixed = (
            r"\d+|\b(?:not?|never|nor|may|might|would|shall|applicant|mayor|prosecutor)\b|\".*?\""
        )
        return sorted(re.findall(fixed, text, re.IGNORECASE), key=str.lower)

    text = sample_cases()[title]
    changes = changes_to(text, changes="wording")
    assert {change.level for change in changes} == {"wording"}
    assert {change.kind for change in changes} >= {"synonym", "phrase", "structure", "notation"}
    for change in changes:
        edited = apply_edits(text, change.edits)
        assert list(map(str.lower, substance(edited))) == list(map(str.lower, substance(text)))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_hard_wrapping_changes_no_phrase(line_end):
    text = sample_cases()["Detention on remand"]
    wrapped = "\n\n".join(textwrap.fill(p, 60, break_on_hyphens=False) for p in text.split("\n\n"))
    plain, found = (
        {" ".join(version.split()) for version in versions_of(given, "phrase", "notation")}
        for given in (text, wrapped.replace("\n", line_end))
    )
    assert found == plain


@settings(max_examples=40)
@given(awkward_texts)
def test_any_text_gets_changes_that_can_be_made(text):
    text = (
        f"The applicant, Mr Orr, was born in 1981. On 3 May 2001 {text} He left prior to it. {text}"
    )
    for change in changes_to(text):
        assert apply_edits(text, change.edits) != text
        assert list(change.edits) == sorted(change.edits)


def test_there_are_several_hundred_pairs_and_the_guard_lets_each_through():
    protected, refused = ProtectedWords([ASSETS / "legal-terms.txt"]), []

    def substance(template):
        return protected.substance(" x ".join(template.cues))

    for kind, source, targets in PHRASEBOOK.rewrites:
        assert source.pattern
        if kind != "notation":
            refused += [(source.cues, t.cues) for t in targets if substance(t) != substance(source)]
    assert refused == []
    assert sum(len(rewrite.targets) for rewrite in PHRASEBOOK.rewrites) > 900


def test_a_user_can_add_phrases_and_terms_that_bind_them(own_home):
    own_home.mkdir()
    text = "The applicant gave up the tenancy of Elm Farm in 2001."
    (own_home / "phrases.txt").write_text(
        "[slots]\r\ntenure: tenancy = lease\r\n[mine]\r\n[give* up > surrender*] the {tenure}\r\n",
        "utf-16",
    )
    assert versions_of(text, "phrase") == {text.replace("gave up", "surrendered")}
    (own_home / "legal-terms.txt").write_text("surrender")
    assert versions_of(text, "phrase") == set()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pursuant to, under", "one wording = another"),
        ("by {whom} = from {whom}", "no slot {whom}"),
        ("by {party} = by him", "{party} is not on both sides"),
        ("by {party = from", "brace"),
        ("(he/she) left = (he/she/they) went", "different numbers"),
        ("left = ", "one wording = another"),
        ("[slots]\nloop: a = {loop}", "no slot {loop}"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(tmp_path, line, cause):
    (file := tmp_path / "phrases.txt").write_text(f"# Mine\n{line}")
    with pytest.raises(MootcourtError, match=rf"Line [23] of .*{re.escape(cause)}"):
        Phrasebook([ASSETS / "phrases.txt", file])


def test_a_refused_change_of_any_kind_is_not_offered(own_home):
    own_home.mkdir()
    text = "The applicant was born in 1981 and lives in Korvel. He left prior to the trial."
    before = versions_of(text)
    (own_home / "refused-swaps.txt").write_text(
        "Prior to, before\n-, the government were represented by their agent\n"
    )
    lost = before - versions_of(text)
    assert text.replace("prior to", "before") in lost
    assert all("before the trial" in v or "Government were" in v for v in lost)
    assert len(lost) > 1
