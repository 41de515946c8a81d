"""A chunk's words and their synonyms as token ids, so that a training step touches no text."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from core.attacks.resources.synonyms import shipped_synonyms
from core.attacks.transformations.synonyms import SynonymSwap
from core.encoders.tokens import TokenIds
from core.judgment.neural.attention_replay import TokenSwap
from core.judgment.neural.network import Network
from core.text.document import WORD
from core.text.edits import Span
from trainers.classifiers.method import TrainingExample

_SYNONYMS, _MIN_COSINE = 20, 0.7
# A round tries this many words of a chunk, the salient ones more often, and a few synonyms of each.
_WORDS_TRIED, _SYNONYMS_TRIED = 44, 4


class Word(NamedTuple):
    first: int
    after: int
    synonyms: Sequence[Sequence[int]]

    def pick(self, rng: np.random.Generator, count: int) -> list[TokenSwap]:
        drawn = rng.permutation(len(self.synonyms))[:count].tolist()
        return [TokenSwap(self.first, self.after, self.synonyms[index]) for index in drawn]


@dataclass(frozen=True)
class Swappable:
    ids: TokenIds
    words: list[Word]
    """Those that have not been swapped, in order."""
    room: int

    def sample(self, salience: NDArray[np.float32], rng: np.random.Generator) -> list[TokenSwap]:
        running = np.append(0, salience.cumsum(dtype=float))
        weights = np.array([running[word.after] - running[word.first] for word in self.words])
        # A race of exponential clocks draws without replacement, in proportion to the weights.
        order = np.argsort(rng.exponential(size=len(weights)) / (weights + 1e-30))
        tried = (self.words[index] for index in order[:_WORDS_TRIED])
        return [swap for word in tried for swap in word.pick(rng, _SYNONYMS_TRIED)]

    def with_best(
        self, swaps: Sequence[TokenSwap], gains: Sequence[float], count: int
    ) -> Swappable:
        """With up to `count` words swapped: those that gain most, if they gain at all."""
        chosen: dict[int, TokenSwap] = {}
        for index in np.argsort(gains)[::-1].tolist():
            if gains[index] > 0 and len(chosen) < count:
                chosen.setdefault(swaps[index].first, swaps[index])
        parts, words, done, shift = [], [], 0, 0
        for first, after, synonyms in self.words:
            if swap := chosen.get(first):
                parts += [self.ids[done:first], np.array(swap.pieces, np.int32)]
                done, shift = after, shift + len(swap.pieces) - (after - first)
            elif after + shift <= self.room:
                words.append(Word(first + shift, after + shift, synonyms))
        return Swappable(np.concatenate([*parts, self.ids[done:]])[: self.room], words, self.room)


class TokenSynonyms:
    def __init__(self, network: Network) -> None:
        self._design, self._tokenizer = network.design, network.encoder.tokenizer
        self._source = SynonymSwap(shipped_synonyms(), _SYNONYMS, _MIN_COSINE)
        self._pieces: dict[str, list[list[int]]] = {}

    def swappable(self, example: TrainingExample) -> list[Swappable]:
        """One for each of its chunks."""
        tokens, matches = self._tokenizer.tokenize(example.text), list(WORD.finditer(example.text))
        self._learn({match[0] for match in matches})
        matches = [match for match in matches if self._pieces[match[0]]]
        first, after = tokens.ranges([Span(*match.span()) for match in matches])
        found = []
        for start, end in self._design.windows(len(tokens.ids))[: len(example.chunks)]:
            is_inside = (start <= first) & (first < after) & (after <= end)
            is_inside[1:] &= first[1:] >= after[:-1]  # A token may hold the ends of two words.
            words = [
                Word(int(first[i]) - start, int(after[i]) - start, self._pieces[matches[i][0]])
                for i in np.flatnonzero(is_inside)
            ]
            found.append(Swappable(tokens.ids[start:end], words, self._design.chunk_tokens))
        # Cut out of its case, a text may lose a last token or two, and so its last short chunk.
        missing = example.chunks[len(found) :]
        return found + [Swappable(ids, [], self._design.chunk_tokens) for ids in missing]

    def _learn(self, words: set[str]) -> None:
        new = {
            word: self._source.for_word(word) if self._source.covers(word) else []
            for word in words - self._pieces.keys()
        }
        pieces = iter(self._tokenizer.pieces([other for found in new.values() for other in found]))
        for word, found in new.items():
            self._pieces[word] = [next(pieces) for _ in found]
