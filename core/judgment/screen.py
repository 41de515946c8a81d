"""Estimating every (word, substitute) pair of a case from one gradient."""

from collections.abc import Sequence
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag, layer_norm

from core.judgment.cache import chunk_key
from core.judgment.encoder import ChunkEncoder
from core.judgment.gradients import head_gradients, token_gradients
from core.judgment.probes import FirstNorm
from core.judgment.protocol import GradientReading, Scores
from core.text.edits import Span

if TYPE_CHECKING:
    from core.judgment.neural import NeuralReading

# A screen passes over chunks to which the head responds less than this share of the most.
_NEGLIGIBLE = 0.02


def _linearise(encoder: ChunkEncoder, embeddings: Tensor, mask: Tensor, upstream: Tensor) -> Tensor:
    """For each token, side by side: its gradient, its position's embedding, its present part."""
    with FirstNorm() as probe:
        vectors = encoder.summarise(embeddings, mask)
    summed, normalised = probe.seen
    (gradients,) = torch.autograd.grad(vectors, normalised, upstream)
    parts = (gradients * normalised.detach()).sum(-1, keepdim=True)
    return torch.cat([gradients, summed - embeddings, parts], -1)


class SwapScreen:
    """A swap gains about (the word's gradient) · (the change in its normalised embedding).

    Taken before normalisation, a gradient would miss what is lost with the old word. A chunk's
    estimates are kept until its tokens change.
    """

    def __init__(
        self,
        reading: "NeuralReading",
        label: int,
        words: Sequence[Span],
        substitutes: Sequence[Sequence[str]],
    ) -> None:
        self._label = label
        counts = [len(options) for options in substitutes]
        self._word_of_pair = np.repeat(np.arange(len(words)), counts)
        self._first_pair = np.append(0, np.cumsum(counts))

        rows: dict[str, int] = {}
        self._row_of_pair = np.array([rows.setdefault(s, len(rows)) for s in chain(*substitutes)])
        pieces = reading.model.tokenizer.pieces(list(rows))
        lengths = np.array([len(ids) for ids in pieces])
        table = reading.model.network.encoder.backbone.get_input_embeddings().weight
        self._mean_embeddings = embedding_bag(
            torch.tensor(list(chain(*pieces)), device=table.device),
            table,
            torch.tensor(np.cumsum(lengths) - lengths, device=table.device),
        ).cpu()

        first, after = reading.tokens.ranges(words)
        self.keeps_length = lengths[self._row_of_pair] == (after - first)[self._word_of_pair]
        self._by_chunk: dict[tuple[int, bytes], tuple[slice, NDArray[np.float32]]] = {}

    def gains(self, reading: GradientReading, words: Sequence[Span]) -> Scores:
        reading = cast("NeuralReading", reading)
        upstream = head_gradients(reading, self._label)
        response = upstream.norm(dim=-1).cpu()
        keys = {
            index: (index, chunk_key(reading.chunks[index]))
            for index in (response >= _NEGLIGIBLE * response.max()).nonzero()[:, 0].tolist()
        }
        estimates = {key: self._by_chunk[key] for key in keys.values() if key in self._by_chunk}
        changed = [index for index, key in keys.items() if key not in estimates]
        first, after = reading.tokens.ranges(words)
        for index, terms in token_gradients(reading, upstream, changed, _linearise):
            start = reading.windows[index].start
            estimates[keys[index]] = self._estimate(first - start, after - start, terms)
        self._by_chunk = estimates

        totals = np.zeros(len(self._word_of_pair))
        for key in keys.values():
            pairs, gains = estimates[key]
            totals[pairs] += gains
        return totals

    def _estimate(
        self, first: NDArray[np.intp], after: NDArray[np.intp], terms: Tensor
    ) -> tuple[slice, NDArray[np.float32]]:
        """One chunk's part in the gains of the words that it holds."""
        length, width = len(terms), self._mean_embeddings.shape[1]
        inside = slice(int(after.searchsorted(0, "right")), int(first.searchsorted(length)))
        first, after = first[inside].clip(0, length), after[inside].clip(0, length)
        running = torch.cat([torch.zeros_like(terms[:1]), terms.cumsum(0)])
        gradients, positions, parts = (running[after] - running[first]).split(width, -1)
        positions = positions / torch.from_numpy(after - first).clamp(min=1)[:, None]

        pairs = slice(self._first_pair[inside.start], self._first_pair[inside.stop])
        word = torch.from_numpy(self._word_of_pair[pairs] - inside.start)
        swapped = layer_norm(
            positions[word] + self._mean_embeddings[self._row_of_pair[pairs]], [width]
        )
        return pairs, ((gradients[word] * swapped).sum(-1) - parts[word, 0]).numpy()
