"""Token ids of a text, their places in it, and how an edit changes them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import NamedTuple

import numpy as np
import tokenizers
from numpy.typing import NDArray

from core.text.edits import Edit, Span, apply_edits
from core.text.normalise import NormalText, Offsets, as_given, normalise

TokenIds = NDArray[np.int32]
Spans = Sequence[Span] | NDArray[np.intp]
"""As an array, a row a span."""

# No rule of the normaliser looks further than this many words from what it changes.
_REACH = 4
_TEXTS_A_BATCH = 64


class Splice(NamedTuple):
    """`ids` take the place of the tokens from `first` up to `after`."""

    first: int
    after: int
    ids: TokenIds


@dataclass(frozen=True)
class Tokens:
    """Token `i` stands for `text[starts[i]:ends[i]]`, in a word that opens at `word_starts[i]`."""

    text: str
    ids: TokenIds
    starts: Offsets
    ends: Offsets
    word_starts: Offsets

    def ranges(self, spans: Spans) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
        """For each span, its first token and the one after its last. Equal if it has none."""
        starts, ends = np.array(spans, dtype=np.int32).reshape(-1, 2).T
        return self.ends.searchsorted(starts, side="right"), self.starts.searchsorted(ends)

    def sums(self, values: NDArray[np.float64], spans: Spans) -> NDArray[np.float64]:
        """One value a token, summed over each span."""
        running, (first, after) = np.append(0, np.cumsum(values)), self.ranges(spans)
        return np.asarray(running[after] - running[first])

    def spliced(self, splice: Splice) -> TokenIds:
        return np.concatenate([self.ids[: splice.first], splice.ids, self.ids[splice.after :]])

    def widen(self, span: Span) -> Span:
        """The span with at least `_REACH` more whole words on each side."""
        start, end = span
        for _ in range(_REACH + 1):
            before = self.word_starts.searchsorted(np.int32(start), side="left") - 1
            after = self.word_starts.searchsorted(np.int32(end), side="right")
            start = int(self.word_starts[before]) if before >= 0 else 0
            end = int(self.word_starts[after]) if after < len(self.ids) else len(self.text)
        return Span(start, end)


class Tokenizer:
    """A tokenizer behind the normaliser. Threads can share it, because calls set nothing."""

    def __init__(self, backend: tokenizers.Tokenizer) -> None:
        backend.no_truncation()
        backend.no_padding()
        backend.encode_special_tokens = True  # "[SEP]" in a case is ordinary text.
        self.backend = backend
        self.is_verbatim = False
        """Whether it does without the normaliser, as an imported classifier must."""

    def tokenize(self, text: str) -> Tokens:
        normal = self._normal(text)
        return self._placed(
            text, normal, self.backend.encode(normal.text, add_special_tokens=False)
        )

    def tokenize_all(self, texts: Sequence[str]) -> Iterator[Tokens]:
        """On every core."""
        for first in range(0, len(texts), _TEXTS_A_BATCH):
            normals = list(map(self._normal, some := texts[first : first + _TEXTS_A_BATCH]))
            found = self.backend.encode_batch([n.text for n in normals], add_special_tokens=False)
            yield from map(self._placed, some, normals, found, strict=False)

    def _normal(self, text: str) -> NormalText:
        return as_given(text) if self.is_verbatim else normalise(text)

    @staticmethod
    def _placed(text: str, normal: NormalText, encoding: tokenizers.Encoding) -> Tokens:
        first, after = np.fromiter(chain(*encoding.offsets), np.int32).reshape(-1, 2).T
        spaces = np.flatnonzero(np.frombuffer(normal.text.encode("utf-32-le"), np.uint32) == 32)
        # A token that begins with a space belongs to the word after it.
        word_first = np.append(0, spaces + 1)[np.searchsorted(spaces, first, side="right")]
        first = np.maximum(first, word_first)
        return Tokens(
            text,
            np.array(encoding.ids, dtype=np.int32),
            normal.starts[first],
            normal.ends[np.maximum(first, after - 1)],
            normal.starts[word_first],
        )

    def pieces(self, words: Sequence[str]) -> list[list[int]]:
        """The ids of each word as it would stand in mid-sentence."""
        spaced = [f" {word}" for word in words]
        return [e.ids for e in self.backend.encode_batch_fast(spaced, add_special_tokens=False)]

    def splice(self, tokens: Tokens, edits: Sequence[Edit]) -> Splice:
        """What the edits do to the ids, from tokenizing only around them."""
        if not edits:
            return Splice(0, 0, tokens.ids[:0])
        if self.is_verbatim:  # Nothing bounds how far its spaces and line breaks reach.
            return Splice(0, len(tokens.ids), self.tokenize(apply_edits(tokens.text, edits)).ids)
        changed = Span(min(edit.start for edit in edits), max(edit.end for edit in edits))
        # Tokens in `affected` may change; the rest of `context` shields them from its cut ends.
        affected = tokens.widen(changed)
        context = tokens.widen(affected)
        local = self.tokenize(apply_edits(tokens.text, edits, within=context))
        growth = sum(edit.growth for edit in edits)
        first, after = tokens.word_starts.searchsorted(np.array(affected, np.int32))
        local_first, local_after = local.word_starts.searchsorted(
            [affected.start - context.start, affected.end + growth - context.start]
        )
        return Splice(int(first), int(after), local.ids[local_first:local_after])
