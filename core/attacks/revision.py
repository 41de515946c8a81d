"""A user's own version of an attack: with changes taken back, or with the text reworded by hand."""

from collections.abc import Sequence

from core.attacks.change import Change, Kind
from core.attacks.perturbed import PerturbedText
from core.text.differences import passage_edits
from core.text.edits import Edit, Span


def shown_part(text: PerturbedText) -> str:
    """The document's selection, as it stands with the changes."""
    start, end = text.document.selection
    return text.text[start : end + len(text.text) - len(text.document.text)]


def reworded(text: PerturbedText, wording: str) -> list[Change]:
    """The changes to the original that give a user's `wording` of the text's `shown_part`.

    Changes that the user left alone stay as they were. Each other difference is one of their own.
    """
    document, offset = text.document, text.document.selection.start
    own = passage_edits(shown_part(text), wording, offset)
    intact = [change for change in text.changes if not _is_touched(text, change, own)]
    found, start, new_start = list(intact), offset, 0
    for edit in [*text.without([c for c in text.changes if c not in intact]).edits, None]:
        end, new_end = document.selection.end, len(wording)
        if edit:
            now = text.place(edit.span).start
            end, new_end = edit.start, now - offset + sum(e.growth for e in own if e.start < now)
        between = passage_edits(document[Span(start, end)], wording[new_start:new_end], start)
        found += [Change((difference,), Kind.OWN, "unguarded") for difference in between]
        if edit:
            start, new_start = edit.end, new_end + len(edit.replacement)
    return found


def _is_touched(text: PerturbedText, change: Change, own: Sequence[Edit]) -> bool:
    """Also if only its neighbourhood is, so that no two edits come to start at one place."""
    places = text.edits_undoing([change])
    return any(a.start <= b.end and b.start <= a.end for a in places for b in own)
