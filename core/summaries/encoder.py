"""A vector for each sentence, from any encoder, for a document of any length."""

import hashlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from core.encoders.cache import Vector
from core.encoders.pretrained import Pretrained
from core.encoders.tokens import TokenIds
from core.progress import Progress, ignore_progress

_SENTENCE_TOKENS = 128
_PASSAGE_TOKENS = 510
_CHUNKS_A_STEP = 256


class SentenceEncoder(Pretrained):
    """A chunk is a sentence, whose tokens are averaged; or, `in_passages`, as many sentences as
    fit, each opened by the CLS token that stands for it (BERTSum, Liu and Lapata 2019)."""

    def __init__(self, folder: Path, in_passages: bool) -> None:
        super().__init__(folder)
        self.backbone.pooler = None
        self.in_passages = in_passages
        files = sorted((file.name, file.stat().st_size) for file in folder.iterdir())
        newest = max(file.stat().st_mtime_ns for file in folder.iterdir())
        self.identity = repr((str(folder), files, newest, in_passages)).encode()

    def chunks(self, lines: Sequence[str]) -> list[TokenIds]:
        room = min(_PASSAGE_TOKENS, self.max_chunk_tokens)
        found: list[list[int]] = []
        for ids in self.tokenizer.pieces(lines):
            ids = ids[: min(_SENTENCE_TOKENS, room)]
            joined = self.closing + self.opening + ids
            if self.in_passages and found and len(found[-1]) + len(joined) <= room:
                found[-1] += joined
            else:
                found.append(ids)
        return [np.array(ids, np.int32) for ids in found]

    def forward(self, chunks: Sequence[TokenIds]) -> list[Tensor]:
        """For each chunk, a row a sentence, of length 1."""
        found: dict[int, Tensor] = {}
        for batch, vectors in self.in_batches(chunks, self._encode):
            counts = [1 + np.count_nonzero(chunks[index] == self.opening[0]) for index in batch]
            found.update(zip(batch, normalize(vectors.float()).split(counts), strict=True))
        return [found[index] for index in range(len(chunks))]

    def _encode(self, chunks: Sequence[TokenIds]) -> Tensor:
        if not self.in_passages:
            return self.summed(chunks)
        embeddings, mask = self.embed(chunks)
        opens = torch.zeros_like(mask)
        for row, chunk in enumerate(chunks):
            opens[row, np.append(0, 1 + np.flatnonzero(chunk == self.opening[0])).tolist()] = True
        has_segments = getattr(self.backbone.config, "type_vocab_size", 0) > 1
        segments = {"token_type_ids": (opens.cumsum(1) - 1) % 2} if has_segments else {}
        return self.hidden(embeddings, mask, **segments)[opens]


class VectorStore(Protocol):
    def find(self, keys: Sequence[bytes]) -> dict[bytes, Vector]: ...

    def add(self, entries: Iterable[tuple[bytes, Vector]]) -> None: ...


@dataclass(frozen=True)
class FrozenEncoder:
    """An encoder that no longer learns, and so encodes nothing twice."""

    encoder: SentenceEncoder
    store: VectorStore

    def vectors(self, chunks: Sequence[TokenIds], progress: Progress = ignore_progress) -> Vector:
        keys = [hashlib.sha256(self.encoder.identity + c.tobytes()).digest() for c in chunks]
        known = self.store.find(keys)
        missing = {key: c for key, c in zip(keys, chunks, strict=True) if key not in known}
        waiting = sorted(missing, key=lambda key: len(missing[key]))
        for first in range(0, len(waiting), _CHUNKS_A_STEP):
            progress("Reading the sentences", first, len(waiting))
            some = waiting[first : first + _CHUNKS_A_STEP]
            with torch.no_grad():
                rows = self.encoder([missing[key] for key in some])
            new = [(k, row.cpu().numpy().flatten()) for k, row in zip(some, rows, strict=True)]
            self.store.add(new)
            known.update(new)
        flat = np.concatenate([np.empty(0, np.float32), *(known[key] for key in keys)])
        return flat.reshape(-1, self.encoder.width)

    def __call__(self, lines: Sequence[str], progress: Progress = ignore_progress) -> Vector:
        return self.vectors(self.encoder.chunks(lines), progress)
