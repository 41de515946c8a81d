"""First-order estimates from a network's gradients, a few chunks at a time."""

from collections.abc import Callable, Iterator, Sequence

import numpy as np
import torch
from torch import Tensor

from core.errors import MootcourtError
from core.judgment.neural.attention_hooks import AttentionGates
from core.judgment.neural.encoder import ChunkEncoder
from core.judgment.neural.scoring import NeuralReading
from core.judgment.scores import Scores
from core.text.edits import Span

Backward = Callable[[ChunkEncoder, Tensor, Tensor, Tensor], Tensor]
"""A gradient for each token, from a batch's embeddings and mask and its vectors' gradients."""


def head_gradients(reading: NeuralReading, label: int) -> Tensor:
    """The gradient of the label's calibrated log-odds by each chunk's vector."""
    vectors = reading.vectors.clone().requires_grad_()
    logits = reading.model.network.head([vectors])[0]
    upstream = reading.model.card.log_odds_gradient(reading.final_scores, label)
    return torch.autograd.grad(logits, vectors, logits.new_tensor(upstream))[0]


def embedding_norms(
    encoder: ChunkEncoder, embeddings: Tensor, mask: Tensor, upstream: Tensor
) -> Tensor:
    vectors = encoder.summarise(embeddings.requires_grad_(), mask)
    return torch.autograd.grad(vectors, embeddings, upstream)[0].abs().sum(-1)


def by_attention(
    encoder: ChunkEncoder, embeddings: Tensor, mask: Tensor, upstream: Tensor
) -> Tensor:
    gates = torch.zeros(mask.shape, device=mask.device, requires_grad=True)
    # On a GPU, PyTorch's efficient attention reads out of bounds if only its bias needs a gradient.
    with AttentionGates(gates):
        vectors = encoder.summarise(embeddings.requires_grad_(), mask)
    (gradients,) = torch.autograd.grad(vectors, gates, upstream, allow_unused=True)
    if gradients is None:
        raise MootcourtError("This encoder's attention gives no gradient: use the deletion method.")
    return gradients


def token_gradients(
    reading: NeuralReading, upstream: Tensor, wanted: Sequence[int], backward: Backward
) -> Iterator[tuple[int, Tensor]]:
    """For each wanted chunk: its index, and its tokens' gradients."""
    encoder, done = reading.model.network.encoder, 0
    for batch in encoder.batches([reading.chunks[index] for index in wanted]):
        reading.progress("Weighing the words", done, len(wanted))
        indexes = [wanted[place] for place in batch]
        embeddings, mask = encoder.embed([reading.chunks[index] for index in indexes])
        gradients = backward(encoder, embeddings, mask, upstream[indexes])
        for row, index in enumerate(indexes):
            body = slice(len(encoder.opening), len(encoder.opening) + len(reading.chunks[index]))
            yield index, gradients[row, body].cpu()
        done += len(batch)
        reading.passes += len(batch)


def sum_over_words(
    reading: NeuralReading, label: int, words: Sequence[Span], backward: Backward
) -> Scores:
    """One number a token, summed over each word in every chunk that holds it."""
    totals = np.zeros(len(reading.tokens.ids))
    upstream, every = head_gradients(reading, label), range(len(reading.chunks))
    for index, gradients in token_gradients(reading, upstream, every, backward):
        totals[slice(*reading.windows[index])] += gradients.numpy()
    return reading.tokens.sums(totals, words)


class ReadingWithGradients(NeuralReading):
    def attribute(self, label: int, spans: Sequence[Span]) -> Scores:
        return sum_over_words(self, label, spans, by_attention)

    def gradient_norms(self, label: int, spans: Sequence[Span]) -> Scores:
        first, after = self.tokens.ranges(spans)
        norms = sum_over_words(self, label, spans, embedding_norms)
        return np.asarray(norms / np.maximum(after - first, 1))
