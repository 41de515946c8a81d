"""What a swap would gain, from running its new tokens alone through a chunk's recorded attention.

A gradient misses most of a swap's effect: how much attention the new word draws. Here the new
tokens go through every layer, reading the others as they were. What they change in the others'
attention is computed in full, and only what follows from that is left to the gradient. Some
hundreds of swaps cost as much as one pass over the chunk.
"""

from collections.abc import Sequence
from itertools import chain, pairwise
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import one_hot, scaled_dot_product_attention

from core.judgment.encoder import ChunkEncoder
from core.judgment.probes import Attention, AttentionRecord, FirstNorm, Probe
from core.judgment.tokens import TokenIds

_TOKENS_A_RUN = 256
_MOST_PIECES = 16
# A layer's output matters at few tokens, its readers: this many, by the size of their gradient.
_READERS = 16


class _Readers:
    """One layer's attention as its readers saw it, by head, reader and token."""

    def __init__(self, attention: Attention, gradient: Tensor) -> None:
        query, key, value, output = (part.detach()[0] for part in attention[:4])
        weight = gradient[0].square().sum((0, 2))
        self.places = weight.topk(min(_READERS, len(weight))).indices
        self.query = query[:, self.places] / query.shape[-1] ** 0.5
        self.gradient = gradient[0][:, self.places]
        self.present = (self.gradient * output[:, self.places]).sum(-1, keepdim=True)
        self.reach = attention.reach[self.places]
        self.log_total = (self.query @ key.mT).where(self.reach, -torch.inf).logsumexp(-1, True)
        self.old = self._draw(key, value, slice(None))

    def _draw(self, key: Tensor, value: Tensor, places: Tensor | slice) -> Tensor:
        """Each token's share of the present attention, and that share times what it is worth."""
        share = (self.query @ key.mT - self.log_total).clamp(max=30).exp()
        share *= self.reach[:, places]
        return torch.stack([share, share * (self.gradient @ value.mT - self.present)])

    def losses(self) -> Tensor:
        """For each token, the size of what would be lost if no reader saw it."""
        return self.old[1].sum((0, 1)).abs()

    def gains(self, key: Tensor, value: Tensor, places: Tensor, new: Tensor, old: Tensor) -> Tensor:
        """`new` marks each swap's new tokens, and `old` those that it removes: a column a swap."""
        share, worth = self._draw(key, value, places) @ new - self.old @ old
        return ((worth / (1 + share).clamp(min=1e-3)).sum(0) * (1 - old[self.places])).sum(0)


class ChunkPass:
    """A pass over a chunk, held open until it is known which way its vector should move."""

    def __init__(self, encoder: ChunkEncoder, chunk: TokenIds) -> None:
        embeddings, mask = encoder.embed([chunk])
        with torch.enable_grad(), FirstNorm() as norm, AttentionRecord() as record:
            self.vector = encoder.summarise(embeddings, mask)[0]
        self.encoder, self.attentions = encoder, record.seen
        self.positions = (norm.seen - embeddings.detach())[0]
        self.body = slice(len(encoder.opening), len(encoder.opening) + len(chunk))


class RecordedChunk:
    """Gains are in the chunk's vector, along `direction`."""

    def __init__(self, made: ChunkPass, direction: Tensor) -> None:
        self._encoder, self._positions, self.direction = made.encoder, made.positions, direction
        self._context = [(a.key.detach(), a.value.detach(), a.reach) for a in made.attentions]
        self.nbytes = sum(key.nbytes + value.nbytes for key, value, _ in self._context)
        # In a deeper encoder, the first layer's readers matter least and their gradient costs most.
        read = list(enumerate(made.attentions))[len(made.attentions) > 2 :]
        gradients = torch.autograd.grad(made.vector, [a.output for _, a in read], direction)
        self._readers = {
            layer: _Readers(attention, gradient)
            for (layer, attention), gradient in zip(read, gradients, strict=True)
        }
        losses = torch.stack([readers.losses() for readers in self._readers.values()])
        self.salience = losses.sum(0)[made.body].cpu()

    def gains(self, first: Tensor, after: Tensor, pieces: Sequence[Sequence[int]]) -> Tensor:
        """Swap `s` puts `pieces[s]` in place of the tokens from `first[s]` up to `after[s]`."""
        bounds = torch.stack([first, after]).to(self._positions.device) + len(self._encoder.opening)
        # The new tokens of a run pass through the encoder as one text, so they must fit in one.
        room = min(_TOKENS_A_RUN, self._encoder.max_chunk_tokens - _MOST_PIECES)
        pieces = [ids[:_MOST_PIECES] for ids in pieces]
        ends = torch.tensor([len(ids) for ids in pieces]).cumsum(0)
        counts = (ends // room).unique_consecutive(return_counts=True)[1]
        runs = [slice(*run) for run in pairwise([0, *counts.cumsum(0).tolist()])]
        return torch.cat([self._run(bounds[0, run], bounds[1, run], pieces[run]) for run in runs])

    @torch.no_grad()
    def _run(self, first: Tensor, after: Tensor, pieces: Sequence[Sequence[int]]) -> Tensor:
        lengths = first.new_tensor([len(ids) for ids in pieces])
        ids, owner = first.new_tensor(list(chain(*pieces))), torch.repeat_interleave(lengths)
        offset = torch.arange(len(ids), device=ids.device) - (lengths.cumsum(0) - lengths)[owner]
        places = (first[owner] + offset).clamp(max=len(self._positions) - 1)
        every = torch.arange(len(self._positions), device=ids.device)[:, None]
        removed = (first <= every) & (every < after)
        new, old = one_hot(owner, len(pieces)).float(), removed.float()
        kept, siblings = ~removed.T[owner], owner[:, None] == owner
        layers, gains = iter(enumerate(self._context)), old.new_zeros(len(pieces))

        def attend(query: Tensor, key: Tensor, value: Tensor, *_: Any, **__: Any) -> Tensor:
            layer, (keys, values, reach) = next(layers)
            if layer in self._readers:
                gains.add_(self._readers[layer].gains(key[0], value[0], places, new, old))
            if layer == len(self._context) - 1:  # Nothing reads this layer's output.
                return query
            visible = torch.cat([kept & reach[places], siblings], 1)
            keys, values = torch.cat([keys, key], 2), torch.cat([values, value], 2)
            return scaled_dot_product_attention(query, keys, values, visible)

        embeddings = self._encoder.backbone.get_input_embeddings()(ids)[None]
        summed = embeddings + self._positions[places]
        with FirstNorm(summed), Probe(scaled_dot_product_attention, attend):
            self._encoder.summarise(embeddings, torch.ones_like(ids).bool()[None], places[None])
        return gains.float().cpu()
