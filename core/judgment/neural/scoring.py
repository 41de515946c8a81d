"""Exact scores of texts and of their edits, in float32 and behind the chunk cache."""

import time
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

import numpy as np
import torch
from torch import Tensor

from core.encoders.batching import SharedBatches
from core.encoders.cache import VectorCache, chunk_key
from core.encoders.tokens import TokenIds, Tokens
from core.judgment.card import Card
from core.judgment.neural.network import Network
from core.judgment.scores import Mask, Scores
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span

Prepare = Callable[["NeuralReading"], None]
"""Sees a reading's chunks before they are encoded, and may put their vectors in the cache."""

_TEXTS_AT_A_TIME = 16
# A shorter batch's time is mostly overhead, which would inflate the estimates.
_FEWEST_TIMED_TOKENS = 100


class NeuralScorer:
    def __init__(self, card: Card, network: Network, cache: VectorCache | None = None) -> None:
        self.card = card
        self.network = network
        self.cache = cache or VectorCache()
        self.is_on_gpu: bool = network.encoder.backbone.device.type != "cpu"
        self.tokenizer = network.encoder.tokenizer
        self._batches = SharedBatches(lambda chunks: network.encoder(chunks).cpu().numpy())
        self.seconds_a_token = 1e-4
        """A running measurement, for time estimates."""

    def tokenize(self, text: str) -> Tokens:
        return self.tokenizer.tokenize(self.card.data.rule.apply(text))

    def score(self, texts: Sequence[str]) -> Scores:
        return self.score_ids(self.tokenize(text).ids for text in texts)[0]

    def score_ids(
        self, texts: Iterator[TokenIds], progress: Progress = ignore_progress
    ) -> tuple[Scores, int]:
        """Scores of tokenized texts, and the chunk encodings that they took."""
        rows, passes = [np.empty((0, len(self.card.labels)))], 0
        while some := list(islice(texts, _TEXTS_AT_A_TIME)):
            cases = [self.network.chunks(ids) for ids in some]
            vectors, encoded = self.vectors([chunk for case in cases for chunk in case], progress)
            rows.append(self.classify(vectors.split([len(case) for case in cases])))
            passes += encoded
        return np.concatenate(rows), passes

    def classify(self, cases: Sequence[Tensor]) -> Scores:
        return self.card.scores(self.network.head(cases).cpu().numpy())

    def vectors(self, chunks: Sequence[TokenIds], progress: Progress) -> tuple[Tensor, int]:
        """Each chunk's vector, and how many had to be encoded."""
        encoder = self.network.encoder
        keys = [chunk_key(chunk) for chunk in chunks]
        known = self.cache.find(keys)
        new = {key: chunk for key, chunk in zip(keys, chunks, strict=True) if key not in known}
        new_keys, new_chunks, done = list(new), list(new.values()), 0
        for batch in encoder.batches(new_chunks):
            progress("Reading the case", done, len(new))
            started = time.perf_counter()
            some = [new_chunks[index] for index in batch]
            for index, vector in zip(batch, self._batches.encode(some), strict=True):
                known[new_keys[index]] = vector
                self.cache.add([(new_keys[index], vector)])
            pace = (time.perf_counter() - started) / max(sum(map(len, some)), _FEWEST_TIMED_TOKENS)
            self.seconds_a_token += 0.2 * (pace - self.seconds_a_token)
            done += len(batch)
        stacked = torch.from_numpy(np.stack([known[key] for key in keys]))
        return stacked.to(encoder.backbone.device), len(new)


class NeuralReading:
    def __init__(
        self, model: NeuralScorer, text: str, progress: Progress, prepare: Prepare | None = None
    ) -> None:
        self.model = model
        self.progress = progress
        self.tokens = model.tokenize(text)
        self.windows = model.network.design.windows(len(self.tokens.ids))
        self.chunks = model.network.chunks(self.tokens.ids)
        self.passes = 0
        if prepare:
            prepare(self)
        self.vectors, encoded = model.vectors(self.chunks, progress)
        self.passes += encoded
        self.scores: Scores = model.classify([self.vectors])[0]
        self.final_scores = self.scores
        """Those at which gradients are taken. In a combination, they are the combination's."""

    @property
    def passages(self) -> list[Span]:
        starts, ends = self.tokens.starts, self.tokens.ends
        return [Span(int(starts[a]), int(ends[b - 1])) for a, b in self.windows]

    def reads(self, spans: Sequence[Span]) -> Mask:
        first, after = self.tokens.ranges(spans)
        return np.maximum(first, self.windows[0].start) < np.minimum(after, self.windows[-1].end)

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        splices = (self.model.tokenizer.splice(self.tokens, edits) for edits in variants)
        scores, passes = self.model.score_ids(map(self.tokens.spliced, splices), self.progress)
        self.passes += passes
        return scores

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        # A deletion re-encodes the chunks that hold it. Later chunks shift, which costs one
        # encoding of each for every distinct length of word.
        first, after = self.tokens.ranges(spans)
        starts, ends = np.array(self.windows).T
        encoded = np.append(0, np.cumsum(ends - starts))
        holding = encoded[starts.searchsorted(after)] - encoded[ends.searchsorted(first, "right")]
        _, earliest = np.unique(after - first, return_index=True)
        shifted = encoded[-1] - encoded[starts.searchsorted(after[earliest])]
        return float(holding.sum() + shifted.sum()) * self.model.seconds_a_token
