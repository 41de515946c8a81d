import hashlib
import re
import textwrap
import unicodedata

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core.text.normalise import NORMALISER_VERSION, normalise
from mootcourt.services.datasets.samples import sample_cases
from tests.strategies import GAPS, PIECES, awkward_texts

PARAGRAPHS = [
    *(re.sub(r"^\d+\. ", "", p.strip()) for t in sample_cases().values() for p in t.split("\n\n")),
    "I. THE CIRCUMSTANCES OF THE CASE",
    "A. Background to the case",
    "He was held in cell no. 23. The co-defendant relied on Article 6. It was 1998.",
    "The claim—made in 1994-96 by Mr S.",
]
paragraph_lists = st.lists(st.sampled_from(PARAGRAPHS), min_size=1, max_size=5)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("  a\t\tb\r\n\r\nc\xa0d ", "a b c d"),
        ("the appli-\ncant’s “co-\r\n  defendant”", 'the applicant\'s "codefendant"'),
        ("``quoted'' ﬁle\u200b…", '"quoted" file...'),
        ("5. He left.\n6.\n7. She came.", "He left. She came."),
        (
            "FACTS\n12.The case. [13] It ended. (14) So. 15 The end",
            "FACTS The case. It ended. So. The end",
        ),
        ("under Article\n6. The court", "under Article 6. The court"),
        (
            "in cell no. 23. He was 17. Articles 5 and 6.",
            "in cell no. 23. He was 17. Articles 5 and 6.",
        ),
        (
            "It ended. 12 soldiers came in 1998. On 5 May",
            "It ended. 12 soldiers came in 1998. On 5 May",
        ),
    ],
)
def test_examples(source, expected):
    assert normalise(source).text == expected


@given(awkward_texts)
def test_every_character_maps_back_in_order(source):
    normal = normalise(source)
    assert len(normal.text) == len(normal.starts) == len(normal.ends)
    assert (np.diff(normal.starts) >= 0).all()
    for character, start, end in zip(normal.text, normal.starts, normal.ends, strict=True):
        assert 0 <= start < end <= len(source)
        if character.isalnum():
            assert character in unicodedata.normalize("NFKC", source[start:end])


@pytest.fixture(params=["hierarchical", "flat"], scope="module")
def ids_of(request):
    tokenizer = request.getfixturevalue(request.param).classifier.tokenizer
    return lambda text: tokenizer.tokenize(text).ids.tolist()


@settings(max_examples=60)
@given(
    paragraph_lists, st.integers(8, 100), st.sampled_from(["\n", "\r\n", " \n    "]), st.booleans()
)
def test_wrapping_leaves_token_ids_unchanged(ids_of, paragraphs, width, line_end, hyphenate):
    text = "\n\n".join(f"{number}. {body}" for number, body in enumerate(paragraphs, 7))
    wrapped = line_end.join(textwrap.wrap(text, width, break_long_words=False))
    if hyphenate:
        wrapped = re.sub(r"(?<=[a-z]{4})(?=[a-z]{3})", f"-{line_end}", wrapped)
    assert ids_of(wrapped) == ids_of(text)


@settings(max_examples=60)
@given(
    paragraph_lists,
    st.integers(1, 990),
    st.sampled_from(["{}. ", "{}.\t", "[{}] ", "{}.\n"]),
    st.sampled_from(["\n\n", "\n", " "]),
)
def test_renumbering_leaves_token_ids_unchanged(ids_of, paragraphs, first, style, gap):
    numbered = gap.join(style.format(n) + body for n, body in enumerate(paragraphs, first))
    assert ids_of(numbered) == ids_of("\n\n".join(paragraphs))


def test_output_changes_only_with_the_version():
    text = "".join(a + gap + b + " " for a in PIECES for b in PIECES for gap in GAPS[2:6])
    digest = hashlib.sha256(normalise(text).text.encode()).hexdigest()[:16]
    assert (NORMALISER_VERSION, digest) == (1, "e684fdbe76821e59")


@given(st.text("\u0301\u0316\u0327\u0344\u0f73\u093e", min_size=30, max_size=60))
def test_a_long_run_of_marks_is_composed_as_unicode_says(marks):
    assert normalise(f"e{marks}").text == unicodedata.normalize("NFKC", f"e{marks}")
