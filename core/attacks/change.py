"""A change is an atomic set of span edits, with a kind and a level."""

from collections.abc import Iterable, Sequence
from enum import StrEnum
from itertools import product
from typing import NamedTuple

from core.attacks.levels import Level
from core.text.edits import Edit, Span

_BETWEEN_EDITS = " … "


class Kind(StrEnum):
    SYNONYM = "synonym"
    TYPO = "typo"
    TERM = "term"
    PHRASE = "phrase"
    STRUCTURE = "structure"
    NOTATION = "notation"
    ADDED = "added sentence"
    DROPPED = "dropped sentence"
    MOVED = "moved sentence"
    NAME = "name"
    OWN = "own wording"


class Change(NamedTuple):
    """Its edits are made together or not at all. Their offsets are those of the original text."""

    edits: tuple[Edit, ...]
    kind: str
    level: Level
    relies_on: tuple[Span, ...] = ()
    """Stretches, beside its edits, that no other change may edit or rely on."""
    topic: str | None = None
    """Two changes on one topic exclude each other."""

    @property
    def claims(self) -> list[Span]:
        """An insertion claims the character after it, so that no two edits start at one place."""
        spans = (*(edit.span for edit in self.edits), *self.relies_on)
        return [Span(start, max(end, start + 1)) for start, end in spans]

    def excludes(self, other: Change) -> bool:
        pairs = product(self.claims, other.claims)
        shares_a_topic = self.topic is not None and self.topic == other.topic
        return shares_a_topic or any(a.start < b.end and b.start < a.end for a, b in pairs)


def swap_of(pairs: Iterable[tuple[str, str]]) -> tuple[str, str]:
    """What a change takes out and what it puts in, from each edit's original and replacement."""
    distinct = dict.fromkeys((" ".join(old.split()), " ".join(new.split())) for old, new in pairs)
    lost, gained = (_BETWEEN_EDITS.join(filter(None, side)) for side in zip(*distinct, strict=True))
    return lost, gained


def edits_of(changes: Sequence[Change]) -> list[Edit]:
    return [edit for change in changes for edit in change.edits]
