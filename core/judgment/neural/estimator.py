"""Estimating what swaps anywhere in a case would gain, from the chunks that hold them."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
from cachetools import LRUCache
from numpy.typing import NDArray
from torch import Tensor

from core.encoders.cache import chunk_key
from core.encoders.tokens import Spans, TokenIds
from core.judgment.neural.attention_replay import ChunkPass, RecordedChunks, TokenSwap
from core.judgment.neural.gradients import ReadingWithGradients, head_gradients
from core.judgment.neural.scoring import NeuralReading, NeuralScorer
from core.judgment.scores import Mask, Scores
from core.progress import Progress
from core.text.edits import Edit
from core.text.normalise import normalise

# Estimates pass over chunks to which the head responds less than this share of the most.
_NEGLIGIBLE = 0.05
# Of the chunks that a change is in, a probe encodes this many: those that weigh most.
_CHUNKS_PROBED = 2
_BYTES_OF_RECORDS = 256 * 2**20
# Passes held open, times their layers and width: about 200 MB.
_OPEN_UNITS = 8000


def _inside(first: NDArray[np.intp], after: NDArray[np.intp], start: int, end: int) -> Mask:
    """Which token ranges meet a window. An empty one is an insertion, and may be at either end."""
    return np.where(
        first < after, (first < end) & (start < after), (start <= first) & (first <= end)
    )


class NeuralSwapEstimator:
    """A chunk's record serves until its tokens change."""

    def __init__(self, model: NeuralScorer) -> None:
        self._model, self._encoder, self._label = model, model.network.encoder, 0
        self._pieces: dict[str, list[int]] = {"": []}
        self._open: dict[bytes, ChunkPass] = {}
        self._records: LRUCache[bytes, RecordedChunks] = LRUCache(
            _BYTES_OF_RECORDS, getsizeof=lambda record: min(record.nbytes, _BYTES_OF_RECORDS)
        )

    def aim(self, label: int) -> None:
        self._label = label

    def weights(self, reading: NeuralReading, spans: Spans) -> Scores:
        (first, after), weights = reading.tokens.ranges(spans), np.zeros(len(spans))
        for index, direction in self._directions(reading).items():
            start, end = reading.windows[index]
            weights[_inside(first, after, start, end)] += float(direction.norm())
        return weights

    def removal_gains(self, reading: NeuralReading, spans: Spans) -> Scores:
        totals = np.zeros(len(reading.tokens.ids))
        for index, direction in self._directions(reading).items():
            record, scale = self._record(reading, index, direction)
            totals[slice(*reading.windows[index])] += scale * record.removal_gains[0]
        return reading.tokens.sums(totals, spans)

    def unit_gains(self, reading: NeuralReading, words: Sequence[str]) -> Scores:
        """Words share their tokens, so each token is estimated once, and a word as their sum."""
        directions = self._directions(reading)
        if not directions:
            return np.zeros(len(words))
        index = max(directions, key=lambda index: float(directions[index].norm()))
        record, scale = self._record(reading, index, directions[index])
        middle = len(reading.chunks[index]) // 2
        pieces = self._tokenized(words)
        distinct, places = np.unique(np.fromiter(chain(*pieces), int), return_inverse=True)
        (gains,) = record.gains(
            [[TokenSwap(middle, middle, [piece]) for piece in distinct.tolist()]]
        )
        owners = np.repeat(np.arange(len(words)), list(map(len, pieces)))
        by_word = np.bincount(owners, np.array(gains)[places], len(words))
        return np.asarray(by_word * scale / float(directions[index].norm()))

    def lengths(self, words: Sequence[str]) -> NDArray[np.intp]:
        return np.array(list(map(len, self._tokenized(words))), np.intp)

    def lengths_of(self, reading: NeuralReading, spans: Spans) -> NDArray[np.intp]:
        first, after = reading.tokens.ranges(spans)
        return after - first

    def gains(self, reading: NeuralReading, spans: Spans, replacements: Sequence[str]) -> Scores:
        (first, after), gains = reading.tokens.ranges(spans), np.zeros(len(spans))
        pieces = self._tokenized(replacements)
        for index, direction in self._directions(reading).items():
            start, end = reading.windows[index]
            inside = np.flatnonzero(_inside(first, after, start, end))
            if len(inside):
                record, scale = self._record(reading, index, direction)
                bounds = (np.stack([first, after], 1)[inside].clip(start, end) - start).tolist()
                swaps = [
                    TokenSwap(a, b, pieces[i]) for (a, b), i in zip(bounds, inside, strict=True)
                ]
                gains[inside] += scale * np.array(record.gains([swaps])[0])
        return gains

    def probe(self, reading: NeuralReading, variants: Sequence[Sequence[Edit]]) -> Scores:
        """The chunks that an edit only shifts keep their vectors."""
        directions, model = self._directions(reading), self._model
        weight = {index: float(direction.norm()) for index, direction in directions.items()}
        chunks, places = [], []
        for variant, edits in enumerate(variants):
            first, after = reading.tokens.ranges([edit.span for edit in edits])
            ids = reading.tokens.spliced(model.tokenizer.splice(reading.tokens, edits))
            edited = model.network.chunks(ids)
            windows = enumerate(reading.windows[: len(edited)])
            held = [index for index, window in windows if _inside(first, after, *window).any()]
            for index in sorted(held, key=lambda index: -weight.get(index, 0))[:_CHUNKS_PROBED]:
                chunks.append(edited[index])
                places.append((variant, index))
        cases = reading.vectors.repeat(len(variants), 1, 1)
        if chunks:
            vectors, encoded = model.vectors(chunks, reading.progress)
            cases[tuple(map(list, zip(*places, strict=True)))] = vectors
            reading.passes += encoded
        return model.classify(list(cases))

    def read(self, text: str, progress: Progress) -> ReadingWithGradients:
        return ReadingWithGradients(self._model, text, progress, self._hold_open)

    def _hold_open(self, reading: NeuralReading) -> None:
        """Encode new chunks in passes that their records can go on from."""
        chunks = {chunk_key(chunk): chunk for chunk in reading.chunks}
        known = self._model.cache.find(list(chunks))
        self._open = {key: made for key, made in self._open.items() if key in chunks}
        units = self._encoder.width * self._encoder.backbone.config.num_hidden_layers
        room = _OPEN_UNITS // units - len(self._open)
        for key in [key for key in chunks if key not in known][:room]:
            self._open[key] = made = self._pass(reading, chunks[key])
            self._model.cache.add([(key, made.vectors[0].detach().cpu().numpy().copy())])

    def _tokenized(self, words: Sequence[str]) -> list[list[int]]:
        new = list(set(words) - self._pieces.keys())
        plain = [word if word.isalpha() else normalise(word).text for word in new]
        pieces = self._model.tokenizer.pieces(plain)
        self._pieces.update(zip(new, pieces, strict=True))
        return [self._pieces[word] for word in words]

    def _directions(self, reading: NeuralReading) -> dict[int, Tensor]:
        upstream = head_gradients(reading, self._label)
        response = upstream.norm(dim=-1)
        weighty = (response > _NEGLIGIBLE * response.max()).nonzero()[:, 0]
        return {index: upstream[index] for index in weighty.tolist()}

    def _pass(self, reading: NeuralReading, chunk: TokenIds) -> ChunkPass:
        reading.progress("Weighing the words", 0, 1)
        reading.passes += 1
        return ChunkPass(self._encoder, [chunk])

    def _record(
        self, reading: NeuralReading, index: int, direction: Tensor
    ) -> tuple[RecordedChunks, float]:
        """With the factor by which the head's response has changed since it was made."""
        chunk = reading.chunks[index]
        if (key := chunk_key(chunk)) not in self._records:
            made = self._open.pop(key, None) or self._pass(reading, chunk)
            self._records[key] = RecordedChunks(made, direction[None])
        record = self._records[key]
        (earlier,) = record.directions
        return record, float(direction @ earlier / earlier.square().sum())
