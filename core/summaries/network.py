"""BERTSum's selectors: from sentence vectors to the logit that each belongs in the summary."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn.functional import normalize

from core.encoders.tokens import TokenIds
from core.encoders.tunable import Tunable, add_adapter
from core.progress import Progress, ignore_progress
from core.summaries.config import SummarizerConfig
from core.summaries.encoder import FrozenEncoder, SentenceEncoder
from core.summaries.source import Source
from core.summaries.traits import TRAITS

WIDTH = 128
_FEATURES = 7
_LORA_RANK = 8
# Sentences attend within a stretch of at most this many, so time and memory grow linearly.
_STRETCH = 512


class SelectorLayers(nn.Module):
    def __init__(self, design: SummarizerConfig, width: int) -> None:
        super().__init__()
        kind = design.selector
        self.meaning, self.place = nn.Linear(width, WIDTH), nn.Linear(_FEATURES, WIDTH)
        self.wording = nn.Linear(TRAITS, WIDTH) if design.traits else None
        self.dropout = nn.Dropout(0.2)
        self.lstm = nn.LSTM(WIDTH, WIDTH // 2, bidirectional=True) if kind == "lstm" else None
        self.layers = nn.Sequential(
            *(
                nn.TransformerEncoderLayer(WIDTH, 4, 2 * WIDTH, 0.1, "gelu", norm_first=True)
                for _ in range(2 if kind == "transformer" else 0)
            )
        )
        self.score = nn.Linear(WIDTH, 1)

    def forward(self, vectors: Tensor, source: Source) -> tuple[Tensor, Tensor]:
        """Each sentence's logit, and the state behind it."""
        scaled = vectors * vectors.shape[1] ** 0.5 / 4
        lengths = torch.from_numpy(source.lengths).to(vectors)
        states = self.meaning(self.dropout(scaled)) + self.place(_features(vectors, lengths))
        if self.wording:
            states = states + self.wording(torch.from_numpy(source.traits).to(vectors))
        if self.lstm:
            states = states + self.lstm(states)[0]
        stretches = states.tensor_split(-(-len(states) // _STRETCH))
        states = torch.cat([self.layers(stretch) for stretch in stretches])
        return self.score(states)[:, 0], states


def _features(vectors: Tensor, lengths: Tensor) -> Tensor:
    """What a sentence's vector cannot say: its place, its length, and how typical it is."""
    count = len(vectors)
    place = torch.arange(count, device=vectors.device)
    features = [
        4 * (place + 0.5) / count - 2,
        place.log1p() - 3,
        place.flip(0).log1p() - 3,
        torch.full_like(lengths, count).log() - 4,
        lengths.log() - 3,
        lengths / 30 - 1,
        6 * vectors @ normalize(lengths @ vectors, dim=0) - 3,
    ]
    return torch.stack(features, 1)


class SummaryNetwork(Tunable):
    def __init__(self, design: SummarizerConfig, encoder: SentenceEncoder | FrozenEncoder) -> None:
        """A frozen encoder is shared, and so is no part of the network."""
        super().__init__()
        self.encoder = encoder
        if isinstance(encoder, SentenceEncoder) and design.tuning == "lora":
            add_adapter(encoder, _LORA_RANK)
        base = encoder.encoder if isinstance(encoder, FrozenEncoder) else encoder
        self.chunks = base.chunks
        self.selector = SelectorLayers(design, base.width)

    def forward(
        self, source: Source, chunks: Sequence[TokenIds], progress: Progress = ignore_progress
    ) -> tuple[Tensor, Tensor]:
        device = self.selector.score.weight.device
        if isinstance(self.encoder, FrozenEncoder):
            vectors = torch.from_numpy(self.encoder.vectors(chunks, progress)).to(device)
        else:
            vectors = torch.cat(self.encoder(chunks))
        found: tuple[Tensor, Tensor] = self.selector(vectors, source)
        return found
