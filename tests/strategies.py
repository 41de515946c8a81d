"""Texts that are hard on offsets: numbers, hyphens, odd characters and every kind of space."""

from hypothesis import strategies as st

from core.text.edits import Edit

PIECES = [
    *"the applicant was detained in Riga Article no. aged and of The On court large".split(),
    *["12.", "7.", "[3]", "(4)", "5", "1998.", "2.1", "¶", "§", "1994-96", "ill-treatment"],
    *["co-", "didn’t", "“quoted”", "``", "''", "ﬁled", "é", "e\u0301", "…", "—", "-", "\xad"],
    *["\u200b", "漢", "😀", "[SEP]", "<s>", ".", ",", ":", "ﷺ"],
]
GAPS = [" ", " ", " ", "", "\n", "\n\n", "\r\n", "\t", "\xa0", "  "]

awkward_texts = st.lists(
    st.tuples(st.sampled_from(PIECES), st.sampled_from(GAPS)).map("".join), max_size=70
).map("".join)


@st.composite
def edited_texts(draw):
    text = draw(st.lists(awkward_texts, min_size=3, max_size=3).map(" ".join))
    count = draw(st.integers(1, 2))
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), min_size=2 * count, max_size=2 * count)))
    replacements = st.sampled_from(["", " ", *PIECES])
    spans = zip(cuts[::2], cuts[1::2], strict=True)
    return text, [
        Edit(a, min(b, a + draw(st.integers(0, 12))), draw(replacements)) for a, b in spans
    ]
