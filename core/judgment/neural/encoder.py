"""The CLS vector of each chunk of a case."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention

from core.encoders.pretrained import Pretrained
from core.encoders.tokens import TokenIds

_BERT_LAYOUTS = {"bert", "roberta", "xlm-roberta"}


class ChunkEncoder(Pretrained):
    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.last_layer = None
        if self.backbone.config.model_type in _BERT_LAYOUTS:
            self.backbone.pooler = None
            self.last_layer = self.backbone.encoder.layer.pop(-1)

    @property
    def shows_attention(self) -> bool:
        """Whether its attention and positions are of a kind that swaps can be estimated on."""
        return self.backbone.config.model_type in _BERT_LAYOUTS | {"distilbert", "modernbert"}

    def summarise(self, embeddings: Tensor, mask: Tensor, places: Tensor | None = None) -> Tensor:
        """The CLS vector of each row. `places` are the tokens' positions, if those are rotary."""
        is_rotary = self.backbone.config.model_type == "modernbert" and places is not None
        hidden = self.hidden(embeddings, mask, **({"position_ids": places} if is_rotary else {}))
        if self.last_layer is None:
            return hidden[:, 0]
        # Only CLS is used, so the last layer runs for that position alone: same vector, less work.
        attention, first = self.last_layer.attention, hidden[:, :1]
        query, key, value = (
            projected.unflatten(-1, (attention.self.num_attention_heads, -1)).transpose(1, 2)
            for projected in (
                attention.self.query(first),
                attention.self.key(hidden),
                attention.self.value(hidden),
            )
        )
        mixed = scaled_dot_product_attention(query, key, value, mask[:, None, None])
        attended = attention.output(mixed.transpose(1, 2).flatten(2), first)
        vectors: Tensor = self.last_layer.feed_forward_chunk(attended)[:, 0]
        return vectors

    def forward(self, chunks: Sequence[TokenIds]) -> Tensor:
        vectors = torch.empty(len(chunks), self.width, device=self.backbone.device)
        for batch, found in self.in_batches(chunks, self._encode):
            vectors[batch] = found
        return vectors

    def _encode(self, chunks: Sequence[TokenIds]) -> Tensor:
        return self.summarise(*self.embed(chunks)).float()
