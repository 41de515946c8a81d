"""First-order estimates from a network's gradients, a few chunks at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING, cast

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import embedding_bag

from core.judgment.cache import chunk_key
from core.judgment.protocol import GradientReading, Scores
from core.text.edits import Span

if TYPE_CHECKING:
    from core.judgment.neural import NeuralReading

# A screen passes over chunks to which the head responds less than this share of the most.
_NEGLIGIBLE = 0.02


def _head_gradients(reading: "NeuralReading", label: int) -> Tensor:
    """The gradient of the label's calibrated log-odds by each chunk's vector."""
    vectors = reading.vectors.clone().requires_grad_()
    # cuDNN's LSTM gives no gradient outside training mode.
    with torch.backends.cudnn.flags(enabled=False):
        logits = reading.model.network.head([vectors])[0] / reading.model.card.temperature
    others = torch.cat([logits[:label], logits[label + 1 :]])
    return torch.autograd.grad(logits[label] - others.logsumexp(0), vectors)[0]


def _token_gradients(
    reading: "NeuralReading", upstream: Tensor, wanted: Sequence[int]
) -> Iterator[tuple[int, Tensor, Tensor]]:
    """For each wanted chunk: its index, and its tokens' embeddings and gradients."""
    encoder, done = reading.model.network.encoder, 0
    for batch in encoder.batches([reading.chunks[index] for index in wanted]):
        reading.progress("Weighing the words", done, len(wanted))
        indexes = [wanted[place] for place in batch]
        embeddings, mask = encoder.embed([reading.chunks[index] for index in indexes])
        vectors = encoder.summarise(embeddings.requires_grad_(), mask)
        (gradients,) = torch.autograd.grad(vectors, embeddings, upstream[indexes])
        for row, index in enumerate(indexes):
            body = slice(len(encoder.opening), len(encoder.opening) + len(reading.chunks[index]))
            yield index, embeddings[row, body].detach(), gradients[row, body]
        done += len(batch)
        reading.passes += len(batch)


def sum_over_words(
    reading: "NeuralReading",
    label: int,
    words: Sequence[Span],
    measure: Callable[[Tensor, Tensor], Tensor],
) -> Scores:
    """A `measure` of tokens' embeddings and gradients, summed over each word in every chunk."""
    totals = np.zeros(len(reading.tokens.ids))
    upstream, every = _head_gradients(reading, label), range(len(reading.chunks))
    for index, embeddings, gradients in _token_gradients(reading, upstream, every):
        totals[slice(*reading.windows[index])] += measure(embeddings, gradients).cpu().numpy()
    running, (first, after) = np.append(0, np.cumsum(totals)), reading.tokens.ranges(words)
    return np.asarray(running[after] - running[first])


class SwapScreen:
    """A swap gains about (the word's gradient) · (the substitute's mean embedding − the word's).

    A chunk's estimates are kept until its tokens change.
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
        upstream = _head_gradients(reading, self._label)
        response = upstream.norm(dim=-1).cpu()
        keys = {
            index: (index, chunk_key(reading.chunks[index]))
            for index in (response >= _NEGLIGIBLE * response.max()).nonzero()[:, 0].tolist()
        }
        estimates = {key: self._by_chunk[key] for key in keys.values() if key in self._by_chunk}
        changed = [index for index, key in keys.items() if key not in estimates]
        first, after = reading.tokens.ranges(words)
        for index, embeddings, gradients in _token_gradients(reading, upstream, changed):
            start = reading.windows[index].start
            estimates[keys[index]] = self._estimate(
                first - start, after - start, embeddings.cpu(), gradients.cpu()
            )
        self._by_chunk = estimates

        totals = np.zeros(len(self._word_of_pair))
        for key in keys.values():
            pairs, gains = estimates[key]
            totals[pairs] += gains
        return totals

    def _estimate(
        self,
        first: NDArray[np.intp],
        after: NDArray[np.intp],
        embeddings: Tensor,
        gradients: Tensor,
    ) -> tuple[slice, NDArray[np.float32]]:
        """One chunk's part in the gains of the words that it holds."""
        length = len(gradients)
        inside = slice(int(after.searchsorted(0, "right")), int(first.searchsorted(length)))
        first, after = first[inside].clip(0, length), after[inside].clip(0, length)
        with_products = torch.cat([gradients, (gradients * embeddings).sum(-1, keepdim=True)], -1)
        running = torch.cat([torch.zeros(1, with_products.shape[1]), with_products.cumsum(0)])
        by_word = running[after] - running[first]

        pairs = slice(self._first_pair[inside.start], self._first_pair[inside.stop])
        by_pair = by_word[self._word_of_pair[pairs] - inside.start]
        substituted = (by_pair[:, :-1] * self._mean_embeddings[self._row_of_pair[pairs]]).sum(-1)
        return pairs, (substituted - by_pair[:, -1]).numpy()
