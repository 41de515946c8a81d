"""The paper's networks (sections 4.1 and 5.2): an encoder, then a head."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Self

import torch
from torch import Tensor, nn
from torch.nn.functional import max_pool1d

from core.encoders.tokens import TokenIds
from core.encoders.tunable import Tunable, add_adapter
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.config import ModelConfig
from core.judgment.neural.encoder import ChunkEncoder

_FILTERS = 32
_LSTM_UNITS = 100


class FlatHead(nn.Module):
    def __init__(self, width: int, classes: int, pooler: str | None) -> None:
        super().__init__()
        activation = nn.Tanh() if pooler == "tanh" else nn.ReLU()
        self.pooler = (
            nn.Sequential(nn.Linear(width, width), activation) if pooler else nn.Identity()
        )
        self.dense = nn.Linear(width, classes)

    def forward(self, cases: Sequence[Tensor]) -> Tensor:
        logits: Tensor = self.dense(self.pooler(torch.cat(list(cases))))
        return logits


class HierarchicalHead(nn.Module):
    """Convolution and max-pooling along a case's chunks, a BiLSTM, and a dense layer."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(width, _FILTERS, kernel_size=3, padding=1)
        self.lstm = nn.LSTM(_FILTERS, _LSTM_UNITS, batch_first=True, bidirectional=True)
        self.dense = nn.Linear(2 * _LSTM_UNITS, classes)

    def train(self, mode: bool = True) -> Self:
        """The LSTM has no dropout, and cuDNN gives its gradients only in training mode."""
        super().train(mode)
        self.lstm.train()
        return self

    def forward(self, cases: Sequence[Tensor]) -> Tensor:
        # Each case is pooled alone, so padding never reaches its answer.
        pooled = [
            max_pool1d(self.convolution(vectors.T).relu(), 2, ceil_mode=True).T for vectors in cases
        ]
        _, (final, _) = self.lstm(nn.utils.rnn.pack_sequence(pooled, enforce_sorted=False))
        logits: Tensor = self.dense(torch.cat([final[0], final[1]], dim=-1))
        return logits


class AttentiveHead(nn.Module):
    """Each label has its own attention over the chunks (Mullenbach et al. 2018)."""

    def __init__(self, width: int, classes: int) -> None:
        super().__init__()
        self.attention, self.dense = nn.Linear(width, classes), nn.Linear(width, classes)

    def forward(self, cases: Sequence[Tensor]) -> Tensor:
        vectors = nn.utils.rnn.pad_sequence(list(cases), batch_first=True)
        is_padding = torch.arange(vectors.shape[1]) >= torch.tensor([[len(c)] for c in cases])
        heed = self.attention(vectors).masked_fill(is_padding[..., None].to(vectors.device), -1e4)
        logits: Tensor = (heed.softmax(1) * self.dense(vectors)).sum(1)
        return logits


class Network(Tunable):
    def __init__(
        self, design: ModelConfig, encoder_folder: Path, classes: int, is_verbatim: bool = False
    ) -> None:
        super().__init__()
        self.design = design
        self.encoder = ChunkEncoder(encoder_folder)
        self.encoder.tokenizer.is_verbatim = is_verbatim
        if design.chunk_tokens > self.encoder.max_chunk_tokens:
            raise MootcourtError(
                f"This encoder reads at most {self.encoder.max_chunk_tokens} tokens a chunk."
            )
        if design.lora_rank:
            add_adapter(self.encoder, design.lora_rank)
        heads: dict[str, Callable[[int, int], nn.Module]] = {
            "flat": partial(FlatHead, pooler=design.pooler),
            "hierarchical": HierarchicalHead,
            "attentive": AttentiveHead,
        }
        self.head = heads[design.architecture](self.encoder.width, classes)

    @classmethod
    def of(cls, card: Card, encoder_folder: Path) -> Self:
        return cls(card.config, encoder_folder, len(card.labels), not card.normaliser_version)

    def chunks(self, ids: TokenIds) -> list[TokenIds]:
        return [ids[start:end] for start, end in self.design.windows(len(ids))]

    def forward(self, cases: Sequence[Sequence[TokenIds]]) -> Tensor:
        vectors = self.encoder([chunk for chunks in cases for chunk in chunks])
        logits: Tensor = self.head(vectors.split([len(chunks) for chunks in cases]))
        return logits
