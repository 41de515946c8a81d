"""The edits that turn one text into another."""

from itertools import accumulate

import regex
from rapidfuzz.distance import Levenshtein, Prefix

from core.text.document import WORD
from core.text.edits import Edit

_WORD_OR_MARK = regex.compile(rf"{WORD.pattern} | \S", regex.VERBOSE)
_WORD_OR_CHARACTER = regex.compile(rf"{WORD.pattern} | .", regex.VERBOSE | regex.DOTALL)


def word_edits(original: str, edited: str) -> list[Edit]:
    """Two neighbouring words that both differ are two edits."""
    old, new = (_WORD_OR_CHARACTER.findall(text) for text in (original, edited))
    offsets = [0, *accumulate(map(len, old))]
    return [
        Edit(offsets[o.src_start], offsets[o.src_end], "".join(new[o.dest_start : o.dest_end]))
        for o in Levenshtein.opcodes(old, new)
        if o.tag != "equal"
    ]


def passage_edits(original: str, edited: str, offset: int = 0) -> list[Edit]:
    """As in a redline: one edit for all that differs between two words or marks that stay.

    `offset` is where `original` stands in a longer text.
    """
    old, new = (list(_WORD_OR_MARK.finditer(text)) for text in (original, edited))
    blocks = Levenshtein.opcodes([t[0] for t in old], [t[0] for t in new]).as_matching_blocks()
    kept = [
        (old[block.a + step].span(), new[block.b + step].span())
        for block in blocks
        for step in range(block.size)
    ]
    edits, start, new_start = [], 0, 0
    for (end, after), (new_end, new_after) in [*kept, ((len(original), 0), (len(edited), 0))]:
        if (lost := original[start:end]) != (gained := edited[new_start:new_end]):
            opening = _shared_space(lost, gained)
            lost, gained = lost[opening:], gained[opening:]
            closing = _shared_space(lost[::-1], gained[::-1])
            replacement = gained[: len(gained) - closing]
            edits.append(Edit(offset + start + opening, offset + end - closing, replacement))
        start, new_start = after, new_after
    return edits


def _shared_space(first: str, second: str) -> int:
    shared = first[: Prefix.similarity(first, second)]
    return len(shared) - len(shared.lstrip())
