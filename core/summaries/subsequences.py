"""Which tokens of a reference lie on a longest common subsequence with a sentence.

The whole reference is one integer, a bit a token with a spare bit between sentences, so each token
of the sentence costs a few operations (Hyyrö 2004). The way back takes the turns that ROUGE takes.
"""

from collections import defaultdict
from collections.abc import Sequence
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

_MIRRORED_BYTES = bytes(int(f"{byte:08b}"[::-1], 2) for byte in range(256))


class Subsequences:
    def __init__(self, reference: Sequence[Sequence[int]]) -> None:
        """Tokens are numbers from 0."""
        self.tokens = np.array([token for line in reference for token in (-1, *line)])
        """At each bit; -1 at a spare one."""
        self._bytes = len(self.tokens) // 8 + 1
        self._places: dict[int, int] = defaultdict(int)
        for place, token in enumerate(self.tokens.tolist()):
            self._places[token] |= 1 << place
        self._filled = (1 << len(self.tokens)) - 1 - self._places.pop(-1)
        ends = accumulate(len(line) + 1 for line in reference)
        self._last = self._mirror(sum(1 << end - 1 for end in ends))
        self._mirrored = {token: self._mirror(bits) for token, bits in self._places.items()}

    def matched(self, sentence: Sequence[int]) -> NDArray[np.intp]:
        """The places, over all of the reference's sentences."""
        # A set bit: the table of subsequence lengths does not rise at that place.
        flat, columns = self._filled, []
        for token in sentence:
            matches = flat & self._places.get(token, 0)
            flat = ((flat + matches) | (flat - matches)) & self._filled
            columns.append(flat)

        # Mirrored, one subtraction moves every sentence's cursor to its next match or rise.
        cursors, taken, ones = self._last, 0, (1 << 8 * self._bytes) - 1
        for token, flat in zip(reversed(sentence), reversed(columns), strict=True):
            matches = self._mirrored.get(token, 0)
            stops = matches | (self._mirror(flat) ^ ones)
            cursors = stops & ~(stops - cursors)
            taken |= cursors & matches
            cursors += cursors & matches
        return np.flatnonzero(np.unpackbits(np.frombuffer(taken.to_bytes(self._bytes), np.uint8)))

    def _mirror(self, bits: int) -> int:
        return int.from_bytes(bits.to_bytes(self._bytes, "little").translate(_MIRRORED_BYTES))
