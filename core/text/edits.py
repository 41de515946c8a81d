"""An edit is a span of a text's own characters and what takes its place."""

from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def to(self, replacement: str) -> Edit:
        return Edit(self.start, self.end, replacement)


class Edit(NamedTuple):
    start: int
    end: int
    replacement: str

    @property
    def span(self) -> Span:
        return Span(self.start, self.end)

    @property
    def growth(self) -> int:
        return len(self.replacement) - (self.end - self.start)


def apply_edits(text: str, edits: Iterable[Edit], within: Span | None = None) -> str:
    """Return the text, or the part `within`, with edits applied. All offsets refer to `text`.

    Insertions at one place keep their order.
    """
    done, limit = within or (0, len(text))
    pieces = []
    for start, end, replacement in sorted(edits, key=lambda edit: edit[:2]):
        if not done <= start <= end <= limit:
            raise ValueError(
                f"The edit at {start}:{end} overlaps another or lies outside the text."
            )
        pieces += [text[done:start], replacement]
        done = end
    return "".join([*pieces, text[done:limit]])


def inverse(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """The edits of the edited text that give `text` back, in its order."""
    undoing, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit[:2]):
        start = edit.start + shift
        undoing.append(Edit(start, start + len(edit.replacement), text[edit.start : edit.end]))
        shift += edit.growth
    return undoing


def blank(text: str, spans: Iterable[Span]) -> str:
    """Spaces in place of the spans, so that the rest keeps its offsets."""
    return apply_edits(text, [span.to(" " * (span.end - span.start)) for span in spans])


def union(spans: Iterable[Span]) -> tuple[Span, ...]:
    """The same characters, as spans in order that do not overlap."""
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1].end:
            start, end = merged[-1].start, max(end, merged.pop().end)
        merged.append(Span(start, end))
    return tuple(merged)


def gaps(spans: Iterable[Span], length: int) -> list[Span]:
    """What the sorted spans leave of a text."""
    bounds = [0, *(bound for span in spans for bound in span), length]
    return [Span(*gap) for gap in zip(bounds[::2], bounds[1::2], strict=True) if gap[0] < gap[1]]
