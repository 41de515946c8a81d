import pytest
from hypothesis import given

from core.errors import MootcourtError
from core.text.document import MAX_WORDS, Document
from core.text.edits import Edit, Span, apply_edits
from tests.strategies import edited_texts


def words(text):
    document = Document(text)
    return [document[span] for span in document.words]


def test_one_word_rule_for_both_apostrophes():
    text = "The co-defendant's counsel didn’t cross-examine."
    assert words(text) == ["The", "co-defendant's", "counsel", "didn’t", "cross-examine"]


def test_numbers_and_line_end_hyphens_stay_whole():
    text = "Fined 1,500.50 on 1/2/2003; the appli-\ncant - 'cafe\u0301'"
    assert words(text) == [
        "Fined",
        "1,500.50",
        "on",
        "1/2/2003",
        "the",
        "appli-\ncant",
        "cafe\u0301",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("§", "no words"),
        ("12.", "no words"),
        ("a\ud800", "broken"),
    ],
)
def test_text_without_words_is_refused(text, cause):
    with pytest.raises(MootcourtError, match=cause):
        Document(text)


def test_the_word_limit_is_exact():
    assert Document("ab " * MAX_WORDS).text
    with pytest.raises(MootcourtError, match="500,000 words"):
        Document("ab " * MAX_WORDS + "c")


def test_edits_land_where_they_were_meant():
    assert apply_edits("He was detained in Riga", [Edit(16, 18, "at")]) == "He was detained at Riga"
    edits = [Edit(15, 18, "today"), Edit(6, 10, "null and void")]
    assert apply_edits("It is void for now", edits) == "It is null and void for today"
    assert apply_edits("It is void for now", edits[1:], Span(3, 14)) == "is null and void for"


def test_overlapping_edits_are_refused():
    with pytest.raises(ValueError, match="overlaps"):
        apply_edits("abcdef", [Edit(0, 3, "x"), Edit(2, 4, "y")])


@given(edited_texts())
def test_edits_equal_slicing_from_the_end(example):
    text, edits = example
    expected = text
    for start, end, replacement in sorted(edits, reverse=True):
        expected = expected[:start] + replacement + expected[end:]
    assert apply_edits(text, edits) == expected
