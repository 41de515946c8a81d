"""What a swap would gain, from running its new tokens alone through a chunk's recorded attention.

A gradient misses most of a swap's effect: how much attention the new word draws. Here the new
tokens go through every layer, reading the others as they were. What they change in the others'
attention is computed in full, and only what follows from that is left to the gradient. Some
hundreds of swaps cost as much as one pass over the chunk.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain, groupby, zip_longest
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor
from torch.nn.functional import one_hot, scaled_dot_product_attention

from core.encoders.tokens import TokenIds
from core.judgment.neural.attention_hooks import Attention, AttentionRecord, FirstNorm, FunctionHook
from core.judgment.neural.encoder import ChunkEncoder

_TOKENS_A_RUN = 200
_MOST_PIECES = 48
# A layer's output matters at few tokens, its readers: this many, by the size of their gradient.
_READERS = 16


class TokenSwap(NamedTuple):
    """`pieces` take the place of a chunk's tokens from `first` up to `after`."""

    first: int
    after: int
    pieces: Sequence[int]


class _Run(NamedTuple):
    """Some swaps of each chunk, side by side. The last swap of each is padding."""

    ids: Tensor
    owner: Tensor
    """The swap of each new token."""
    places: Tensor
    new: Tensor
    """By new token and swap, 1 if it is that swap's."""
    old: Tensor
    """By present token and swap, 1 if that swap removes it."""


def _rows(table: Tensor, places: Tensor) -> Tensor:
    """For each chunk, its rows at its places."""
    return table[torch.arange(len(table), device=table.device)[:, None], places]


class _Readers:
    """One layer's attention as its readers saw it, by chunk, head, reader and token."""

    def __init__(self, attention: Attention, gradient: Tensor) -> None:
        query, key, value, output = (part.detach() for part in attention[:4])
        weight = gradient.square().sum((1, 3))
        self.places = weight.topk(min(_READERS, weight.shape[1])).indices
        query, self.gradient, output = (
            part.take_along_dim(self.places[:, None, :, None], 2)
            for part in (query, gradient, output)
        )
        self.query = query / query.shape[-1] ** 0.5
        self.present = (self.gradient * output).sum(-1, keepdim=True)
        self.reach = _rows(attention.reach, self.places)[:, None]
        logits = (self.query @ key.mT).where(self.reach, torch.finfo(torch.float16).min)
        self.log_total = logits.logsumexp(-1, keepdim=True)
        self.old = self._draw(key, value, self.reach)

    def _draw(self, key: Tensor, value: Tensor, reach: Tensor) -> Tensor:
        """Each token's share of the present attention, and that share times what it is worth."""
        share = (self.query @ key.mT - self.log_total).clamp(max=30).exp() * reach
        return torch.stack([share, share * (self.gradient @ value.mT - self.present)], 1)

    def losses(self) -> Tensor:
        """For each token, the size of what would be lost if no reader saw it."""
        return self.old[:, 1].sum((1, 2)).abs()

    def removal_gains(self) -> Tensor:
        """For each token, what would be gained if no reader saw it."""
        share, worth = self.old.unbind(1)
        return -(worth / (1 - share).clamp(min=1e-3)).sum((1, 2))

    def gains(self, key: Tensor, value: Tensor, run: _Run) -> Tensor:
        drawn = self._draw(key, value, self.reach.take_along_dim(run.places[:, None, None], 3))
        change = drawn.flatten(1, 3) @ run.new - self.old.flatten(1, 3) @ run.old
        share, worth = change.unflatten(1, drawn.shape[1:4]).unbind(1)
        by_reader: Tensor = (worth / (1 + share).clamp(min=1e-3)).sum(1)
        return by_reader.where(_rows(run.old, self.places) == 0, 0).sum(1)


class ChunkPass:
    """A pass over some chunks, held open until it is known which way their vectors should move."""

    def __init__(self, encoder: ChunkEncoder, chunks: Sequence[TokenIds]) -> None:
        embeddings, mask = encoder.embed(chunks)
        with torch.enable_grad(), FirstNorm() as norm, AttentionRecord() as record:
            self.vectors = encoder.summarise(embeddings, mask)
        self.encoder, self.chunks, self.attentions = encoder, chunks, record.seen
        self.positions = norm.seen - embeddings.detach()


class RecordedChunks:
    """Gains are in each chunk's vector, along its row of `directions`."""

    def __init__(self, made: ChunkPass, directions: Tensor) -> None:
        self._encoder, self._positions, self.directions = made.encoder, made.positions, directions
        self._context = [(a.key.detach(), a.value.detach(), a.reach) for a in made.attentions]
        self.nbytes = sum(key.nbytes + value.nbytes for key, value, _ in self._context)
        # In a deeper encoder, the first layer's readers matter least and their gradient costs most.
        read = list(enumerate(made.attentions))[len(made.attentions) > 2 :]
        gradients = torch.autograd.grad(made.vectors, [a.output for _, a in read], directions)
        self._readers = {
            layer: _Readers(attention, gradient)
            for (layer, attention), gradient in zip(read, gradients, strict=True)
        }
        self._lengths = list(map(len, made.chunks))

    @cached_property
    def salience(self) -> list[NDArray[np.float32]]:
        """By chunk, how much hangs on each token, either way."""
        return self._by_token(_Readers.losses)

    @cached_property
    def removal_gains(self) -> list[NDArray[np.float32]]:
        return self._by_token(_Readers.removal_gains)

    def _by_token(self, measure: Callable[[_Readers], Tensor]) -> list[NDArray[np.float32]]:
        totals = torch.stack(list(map(measure, self._readers.values()))).sum(0)
        rows = totals[:, len(self._encoder.opening) :].float().cpu().numpy()
        return [row[:length] for row, length in zip(rows, self._lengths, strict=True)]

    def gains(self, swaps: Sequence[Sequence[TokenSwap]]) -> list[list[float]]:
        """For each chunk, the estimated gain of each of its swaps alone."""
        found: list[list[float]] = [[] for _ in swaps]
        for some in zip_longest(*map(self._in_runs, swaps), fillvalue=list[TokenSwap]()):
            for gains, row, own in zip(found, self._estimate(self._pack(some)), some, strict=True):
                gains += row[: len(own)]
        return found

    def _in_runs(self, swaps: Sequence[TokenSwap]) -> list[list[TokenSwap]]:
        """The new tokens of a run pass through the encoder as one text, so they must fit in one."""
        room = max(1, min(_TOKENS_A_RUN, self._encoder.max_chunk_tokens - _MOST_PIECES))
        ends = np.cumsum([min(len(swap.pieces), _MOST_PIECES) for swap in swaps])
        runs = groupby(zip((ends // room).tolist(), swaps, strict=True), lambda pair: pair[0])
        return [[swap for _, swap in run] for _, run in runs]

    def _pack(self, some: Sequence[Sequence[TokenSwap]]) -> _Run:
        pieces = [[swap.pieces[:_MOST_PIECES] for swap in own] for own in some]
        count, length = max(map(len, some)), max(1, *(sum(map(len, own)) for own in pieces))
        tokens, bounds = (
            np.zeros((3, len(some), length), int),
            np.zeros((2, len(some), count + 1), int),
        )
        tokens[1] = count
        for row, own in enumerate(some):
            if own:
                bounds[:, row, : len(own)] = np.array([s[:2] for s in own]).T + len(
                    self._encoder.opening
                )
                lengths = np.array([len(ids) for ids in pieces[row]])
                owner = np.repeat(np.arange(len(own)), lengths)
                offset = np.arange(len(owner)) - (lengths.cumsum() - lengths)[owner]
                tokens[:, row, : len(owner)] = (
                    list(chain(*pieces[row])),
                    owner,
                    bounds[0, row, owner] + offset,
                )
        device, present = self._positions.device, self._positions.shape[1]
        ids, owners, places = torch.from_numpy(tokens).to(device)
        first, after = torch.from_numpy(bounds).to(device)[:, :, None]
        every = torch.arange(present, device=device)[:, None]
        new, old = one_hot(owners, count + 1), (first <= every) & (every < after)
        return _Run(ids, owners, places.clamp(max=present - 1), new.float(), old.float())

    @torch.no_grad()
    def _estimate(self, run: _Run) -> list[list[float]]:
        kept = _rows(run.old.mT, run.owner) == 0
        siblings = run.owner[:, :, None] == run.owner[:, None]
        layers, gains = iter(enumerate(self._context)), torch.zeros_like(run.old[:, 0])

        def attend(query: Tensor, key: Tensor, value: Tensor, *_: Any, **__: Any) -> Tensor:
            layer, (keys, values, reach) = next(layers)
            if layer in self._readers:
                gains.add_(self._readers[layer].gains(key, value, run))
            if layer == len(self._context) - 1:  # Nothing reads this layer's output.
                return query
            visible = torch.cat([kept & _rows(reach, run.places), siblings], 2)[:, None]
            keys, values = torch.cat([keys, key], 2), torch.cat([values, value], 2)
            return scaled_dot_product_attention(query, keys, values, visible)

        embeddings = self._encoder.backbone.get_input_embeddings()(run.ids)
        summed = embeddings + _rows(self._positions, run.places)
        with FirstNorm(summed), FunctionHook(scaled_dot_product_attention, attend):
            self._encoder.summarise(embeddings, torch.ones_like(run.ids).bool(), run.places)
        return gains.tolist()
