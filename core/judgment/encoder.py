"""Pretrained encoders over chunks of token ids."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn.functional import scaled_dot_product_attention
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from core.judgment.tokens import TokenIds, Tokenizer

# A sentence encoder's unused pooler would otherwise print a report at every load.
logging.set_verbosity_error()
logging.disable_progress_bar()

_BERT_LAYOUTS = {"bert", "roberta", "xlm-roberta"}
# A CPU gains nothing from larger batches, and small ones bound the memory.
_TOKENS_A_BATCH = {"cpu": 512, "cuda": 32 * 512}


class Pretrained(nn.Module):
    """A Hugging Face encoder with its tokenizer, fed chunks of token ids."""

    def __init__(self, folder: Path) -> None:
        super().__init__()
        pretrained = AutoTokenizer.from_pretrained(folder)
        self.tokenizer = Tokenizer(pretrained.backend_tokenizer)
        probe = self.tokenizer.backend.encode("a")
        body = [place for place, special in enumerate(probe.special_tokens_mask) if not special]
        self.opening: list[int] = probe.ids[: body[0]]
        self.closing: list[int] = probe.ids[body[-1] + 1 :]
        self.padding: int = pretrained.pad_token_id or 0
        self.backbone = AutoModel.from_pretrained(folder, dtype=torch.float32)
        self.width: int = self.backbone.config.hidden_size

    @property
    def max_chunk_tokens(self) -> int:
        # RoBERTa numbers its positions from after the padding id.
        unused = self.padding + 1 if "roberta" in self.backbone.config.model_type else 0
        positions: int = self.backbone.config.max_position_embeddings
        return positions - unused - len(self.opening + self.closing)

    def batches(self, chunks: Sequence[TokenIds]) -> Iterator[list[int]]:
        """Indexes of the chunks, a few of similar length at a time."""
        budget = _TOKENS_A_BATCH[self.backbone.device.type]
        waiting = sorted(range(len(chunks)), key=lambda index: -len(chunks[index]))
        done = 0
        while done < len(waiting):
            count = max(1, budget // max(1, len(chunks[waiting[done]])))
            yield waiting[done : done + count]
            done += count

    def embed(self, chunks: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
        """Input embeddings of one batch, padded to its longest chunk, and the attention mask."""
        rows = [torch.tensor(self.opening + chunk.tolist() + self.closing) for chunk in chunks]
        ids = nn.utils.rnn.pad_sequence(rows, batch_first=True, padding_value=self.padding)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
        device = self.backbone.device
        return self.backbone.get_input_embeddings()(ids.to(device)), mask.to(device)

    def hidden(self, embeddings: Tensor, mask: Tensor) -> Tensor:
        states: Tensor = self.backbone(inputs_embeds=embeddings, attention_mask=mask.long())[0]
        return states


class ChunkEncoder(Pretrained):
    """Turns each chunk into its CLS vector."""

    def __init__(self, folder: Path) -> None:
        super().__init__(folder)
        self.last_layer = None
        if self.backbone.config.model_type in _BERT_LAYOUTS:
            self.backbone.pooler = None
            self.last_layer = self.backbone.encoder.layer.pop(-1)

    def summarise(self, embeddings: Tensor, mask: Tensor) -> Tensor:
        """The CLS vector of each row."""
        hidden = self.hidden(embeddings, mask)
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
        for batch in self.batches(chunks):
            vectors[batch] = self.summarise(*self.embed([chunks[index] for index in batch])).float()
        return vectors
