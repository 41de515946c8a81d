from hypothesis import given
from hypothesis import strategies as st

from core.attacks.change import Change
from core.attacks.perturbed import PerturbedText
from core.attacks.result import reported, undo_edits
from core.attacks.revision import reworded, shown_part
from core.text.differences import passage_edits
from core.text.document import Document
from core.text.edits import Edit, Span, apply_edits, gaps
from tests.strategies import PIECES, awkward_texts, edited_texts


@st.composite
def perturbed_texts(draw):
    """With insertions, deletions and changes of two edits, some of them side by side."""
    body = f"first {draw(awkward_texts)} last"
    whole = f"Hidden. {body} Hidden."
    text = PerturbedText(Document(whole, tuple(gaps([Span(8, 8 + len(body))], len(whole)))))
    for _ in range(draw(st.integers(0, 6))):
        starts = sorted(draw(st.sets(st.integers(8, 7 + len(body)), min_size=1, max_size=2)))
        edits = tuple(
            Edit(
                start,
                min(start + draw(st.integers(0, 4)), limit),
                draw(st.sampled_from(["", *PIECES])),
            )
            for start, limit in zip(starts, [*starts[1:], 8 + len(body)], strict=True)
        )
        if text.admits(change := Change(edits, "any", "wording")):
            assert not any(map(change.excludes, text.changes))
            text = text.with_changes([change])
    return text


@given(perturbed_texts(), st.data())
def test_changes_can_be_made_and_taken_back_in_any_order(text, data):
    some = [change for change in text.changes if data.draw(st.booleans())]
    rest = text.without(some)
    assert apply_edits(text.text, text.edits_undoing(some)) == rest.text
    assert apply_edits(rest.text, rest.edits_for(some)) == text.text
    assert apply_edits(rest.text, [rest.edit_to(text)]) == text.text


@given(perturbed_texts())
def test_reported_edits_give_one_text_in_whatever_order_they_are_read(text):
    whole, edits = text.document.whole, reported(text.document.whole, text.changes)
    assert len({edit.start for edit in edits}) == len(edits)
    assert undo_edits(apply_edits(whole, text.edits), edits) == whole


@given(edited_texts())
def test_any_text_is_recovered_from_its_passage_edits(example):
    text, edited = example[0], apply_edits(*example)
    assert apply_edits(text, passage_edits(text, edited)) == edited


@given(perturbed_texts(), st.data())
def test_a_users_wording_is_exactly_what_its_changes_give(text, data):
    shown = shown_part(text)
    start = data.draw(st.integers(0, len(shown)))
    wording = (
        shown[:start]
        + data.draw(awkward_texts)[:12]
        + shown[start + data.draw(st.integers(0, 9)) :]
    )
    assert shown_part(PerturbedText(text.document, tuple(reworded(text, wording)))) == wording


def test_changes_that_a_user_leaves_alone_stay_the_attacks():
    swaps = [
        Change((edit,), "synonym", "wording")
        for edit in (Edit(3, 9, "bought"), Edit(14, 18, "home"))
    ]
    text = PerturbedText(Document("He rented the flat in May."), tuple(swaps))
    kept, own = reworded(text, "He bought the house in May.")
    assert (kept, own) == (swaps[0], Change((Edit(14, 18, "house"),), "own wording", "unguarded"))
