import pytest
from hypothesis import given
from hypothesis import strategies as st

import mootcourt
from core.text.sentences import sentences
from core.text.structure import Structure

REASONS = "We have considered the record, and we find that the notice was served in time. " * 6
DISSENT = "I would reverse, since the statute is plain. " * 4


def outcome_of(text):
    found = Structure.of(text).outcome(sentences(text))
    return [" ".join(text[start:end].split()) for start, end in found]


@pytest.mark.parametrize(
    "lines",
    [
        ["He paid Rs. 45,000 to Smt. Kamala Orin.", "M/s. Orin sued u/s. 482 Cr.P.C. in May."],
        ["The Addl.\nSessions Judge believed PWs.\n4 and 5.", "Costs are Rs.\r\n5,000."],
        ["See Lal v. Nalpur, A.I.R. 1964 S.C. 92 and [1987] 1 W.L.R. 202.", "It is in point."],
        ["The order dated 24.5.\n1965 was made under the U.P.\nSales Tax Act.", "It stands."],
        ["we may close your account.", "you agree to that.", "nothing is refunded."],
        ["The court found two flaws in the analysis.2", "First, it was late."],
        ["It was obvious in the prior art.", "Under that test, the claim fails."],
        ["The court held that\n\n“the notice was late”.", "It priced work done by\n\nOrin's firm."],
        ["M.K.D. Orin and Lt. Col. (Retd.) Lal appeared under 0.\nXX, r. 12.", "They lost."],
        ["He retired on 5.11. 1976.", "She left on 1st.\nMay,1977.", "See 82 L. Ed. 2d. 737."],
        ["The judgment of the Court of Appeals is\n\nReversed.", "Costs follow."],
        ["The officers B.Y. and I.G.H. all gave evidence.", "He studied Arts.", "In May he left."],
    ],
)
def test_a_sentence_is_whole(lines):
    text = " ".join(lines)
    assert [text[start:end] for start, end in sentences(text)] == lines


@pytest.mark.parametrize(
    ("heading", "author"),
    [
        ("JUSTICE ORIN, dissenting.", "Justice Orin, dissenting"),
        ("JUSTICE ORIN, with whom JUSTICE LAL\njoins, concurring.", "Justice Orin, concurring"),
        ("ORIN, Circuit Judge, dissenting:", "Orin, Circuit Judge, dissenting"),
        ("ORIN, J. (dissenting)", "Orin, J., dissenting"),
        ("PARTLY DISSENTING OPINION OF JUDGE ORIN", "Judge Orin, partly dissenting opinion"),
    ],
)
def test_a_separate_opinion_is_set_apart_with_its_author(heading, author):
    own = f"{REASONS}The judgment is affirmed.\n\n"
    found = Structure.of(text := f"{own}{heading}\n\n{DISSENT}")
    assert (text[slice(*found.opinion)], found.author_at(len(text) - 9)) == (own, author)
    assert outcome_of(text) == ["The judgment is affirmed."]


def test_a_citation_of_a_dissent_opens_nothing():
    text = f"{REASONS}See Lal v. Nalpur (\nORIN, J., dissenting). The judgment is affirmed."
    assert Structure.of(text).separate == []


def test_a_table_of_contents_opens_no_separate_opinion():
    heading = "\nDISSENTING OPINION OF JUDGE ORIN\n\n"
    ruling = "\nFOR THESE REASONS, THE COURT\nHolds that Article 6 was violated."
    text = f"{REASONS}{heading}{REASONS}{ruling}{heading}{DISSENT}"
    assert len(Structure.of(text).separate) == 1
    assert outcome_of(text) == ["Holds that Article 6 was violated."]


def test_the_longest_british_judgment_that_does_not_dissent_is_the_court_s():
    text = (
        f"Lord Justice Lal (dissenting):\n{REASONS * 2}I would allow the appeal.\n\n"
        f"Lady Justice Orin:\n{REASONS}I would dismiss the appeal.\n\nLord Justice Kim:\nI agree."
    )
    authors = [part.author for part in Structure.of(text).separate]
    assert authors == ["Lord Justice Lal, dissenting", "Lord Justice Kim"]
    assert outcome_of(text) == ["I would dismiss the appeal."]


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        (
            "We vacate the judgment.\n\nIt is so ordered.\n\n1 The motion is denied.",
            ["We vacate the judgment."],
        ),
        ("The appeal fails with costs of Rs. 500.", ["The appeal fails with costs of Rs. 500."]),
        (
            "\n\nFOR THESE REASONS, THE COURT\n\n1. Holds that Article 6 was violated;\n\n"
            "2. Holds\n\n(a) that it pay;\n\nDone in English.",
            ["1. Holds that Article 6 was violated;", "2. Holds (a) that it pay;"],
        ),
        ("", []),
    ],
)
def test_the_outcome_is_the_court_s_own_order(ending, outcome):
    assert outcome_of(REASONS + ending) == outcome


def test_a_contract_has_no_outcome():
    assert (
        outcome_of("The Tenant shall pay the rent. Any claim for repairs is dismissed. " * 9) == []
    )


def test_paragraph_numbers_are_the_judgment_s_own():
    text = "Heading\n\n1. One.\n\n2. It read:\n\n1. A quoted rule.\n\n3. Three.\n\n4. Four."
    places = [text.index(word) for word in ("Heading", "One", "quoted", "Four")]
    assert Structure.of(text).paragraphs_at(places) == [None, 1, 2, 4]


@given(
    st.lists(
        st.sampled_from(
            [
                REASONS,
                DISSENT,
                "\nJUSTICE A, dissenting.\n",
                "\nLord Kim:\n",
                "Affirmed. ",
                "\nPER CURIAM\n",
            ]
        ),
        min_size=1,
    )
)
def test_no_two_parts_overlap(pieces):
    found = Structure.of(text := "".join(pieces))
    ends = [
        end for span in sorted([found.opinion, *(p.span for p in found.separate)]) for end in span
    ]
    assert [0, *ends, len(text)] == sorted([0, *ends, len(text)])
    assert all(found.author_at(span.end - 1) is None for span in found.outcome(sentences(text)))


@pytest.mark.parametrize(
    ("name", "words", "separate"),
    [
        ("courtlistener_missouri.pdf", "affirmed in all other respects", 0),
        ("courtlistener_opinion_html.html", "will be affirmed", 0),
        ("courtlistener_opinion_text.txt", "reverse and remand", 0),
        ("hudoc_001-175180.docx", "no violation of Article 10", 3),
        ("hudoc_001-83979.docx", "a violation of Article 6", 0),
        ("indiankanoon_nestle.pdf", "is disposed of", 0),
        ("scotus_slip_12-98.pdf", "Fourth Circuit is affirmed", 2),
        ("scotus_slip_13-369.txt", "we vacate the judgment", 0),
        ("uk_tna_test1.docx", "appeal should be allowed", 2),
    ],
)
def test_real_judgments(real_data, name, words, separate):
    text = mootcourt.read(real_data / "documents" / name)
    assert words in " ".join(outcome_of(text))
    assert len(Structure.of(text).separate) == separate
