"""A case's possible changes as token ids, so that a training step touches no text."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.attacks.change import Change
from core.encoders.tokens import Splice, TokenIds, Tokenizer, Tokens
from core.text.normalise import normalise


class Option(NamedTuple):
    """One change."""

    kind: str
    splices: list[Splice]


class Changeable:
    def __init__(self, tokenizer: Tokenizer, tokens: Tokens, changes: Sequence[Change]) -> None:
        first, after = tokens.ranges([edit.span for change in changes for edit in change.edits])
        bounds = zip(first.tolist(), np.maximum(first, after).tolist(), strict=True)
        self.ids, self.options = tokens.ids, list[Option]()
        rivals = defaultdict(list)
        for number, change in enumerate(changes):
            splices = [Splice(*next(bounds), _ids(tokenizer, e.replacement)) for e in change.edits]
            self.options.append(Option(change.kind, splices))
            rivals[change.topic or change.edits[0].span].append(number)
        self._rivals = list(rivals.values())

    def at_random(self, rng: np.random.Generator) -> TokenIds:
        """Each kind of change is made at a rate of its own, so that it is also met alone."""
        rates = {kind: rng.random() for kind in dict.fromkeys(o.kind for o in self.options)}
        shortfalls = np.array([rates[option.kind] for option in self.options]) - 1
        lots = np.empty(len(self.options))
        for rivals in self._rivals:
            lots[rivals] = rng.random() * (rng.permutation(len(rivals)) == 0)
        return self.with_best(lots + shortfalls)

    def with_best(self, gains: NDArray[np.floating]) -> TokenIds:
        """Of each set of rivals, the change that gains most is made, if it gains at all."""
        by_number, chosen = gains.tolist(), list[Splice]()
        best = (max(rivals, key=by_number.__getitem__) for rivals in self._rivals)
        is_taken = np.zeros(len(self.ids) + 1, bool)
        for number in sorted((n for n in best if by_number[n] > 0), key=lambda n: -by_number[n]):
            splices = self.options[number].splices
            if not any(
                is_taken[first : max(after, first + 1)].any() for first, after, _ in splices
            ):
                chosen += splices
                for first, after, _ in splices:
                    is_taken[first:after] = True
        parts, done = [], 0
        for first, after, ids in sorted(chosen, key=lambda splice: splice[:2]):
            parts += [self.ids[done:first], ids]
            done = max(done, after)
        return np.concatenate([*parts, self.ids[done:]])


@lru_cache(maxsize=20_000)
def _ids(tokenizer: Tokenizer, words: str) -> TokenIds:
    plain = normalise(words).text
    return np.array(tokenizer.pieces([plain])[0] if plain else [], np.int32)
