"""A Hugging Face model with its tokenizer, fed chunks of token ids."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.checkpoint import checkpoint
from transformers import AutoModel, AutoTokenizer
from transformers.utils import logging

from core.encoders.hardware import free_bytes
from core.encoders.onednn import speed_up_products
from core.encoders.tokens import TokenIds, Tokenizer
from core.errors import MootcourtError

# A sentence encoder's unused pooler would otherwise print a report at every load.
logging.set_verbosity_error()
logging.disable_progress_bar()

# A CPU gains nothing from larger batches, and small ones bound the memory.
_CHUNK_TOKENS, _CPU_BATCHES_KEPT = 512, 10
_GPU_CHUNKS_A_BATCH, _GPU_CHUNKS_A_PASS = 64, 128
# What a backward pass keeps of each number in each layer: 22 GiB for 128 chunks of BERT-base.
_BYTES_AN_ACTIVATION = 40
_MEMORY_SHARE = 0.7


def load_pretrained(folder: Path, loader: Any = AutoModel) -> tuple[Any, Any]:
    """Its tokenizer and its model."""
    try:
        tokenizer = AutoTokenizer.from_pretrained(folder, trust_remote_code=False)
        backbone = loader.from_pretrained(folder, dtype=torch.float32, trust_remote_code=False)
    except (OSError, TypeError, ValueError) as error:
        raise MootcourtError(
            f"{folder} is not a whole model, with its tokenizer, of a kind that transformers knows."
        ) from error
    # Without its files, transformers makes a tokenizer that reads every word as unknown.
    if len(tokenizer) <= 2 * len(tokenizer.all_special_tokens):
        raise MootcourtError("The model has no tokenizer: add its tokenizer.json or vocab.txt.")
    return tokenizer, backbone


class Pretrained(nn.Module):
    def __init__(self, folder: Path, loader: Any = AutoModel) -> None:
        super().__init__()
        pretrained, self.backbone = load_pretrained(folder, loader)
        self._chunks_a_pass: int | None = None
        speed_up_products(self.backbone)
        self.tokenizer = Tokenizer(pretrained.backend_tokenizer)
        probe = self.tokenizer.backend.encode("a")
        body = [place for place, special in enumerate(probe.special_tokens_mask) if not special]
        self.opening: list[int] = probe.ids[: body[0]]
        self.closing: list[int] = probe.ids[body[-1] + 1 :]
        self.padding: int = pretrained.pad_token_id or 0
        self.mask: int | None = pretrained.mask_token_id
        self.width: int = self.backbone.config.hidden_size

    @property
    def max_chunk_tokens(self) -> int:
        # RoBERTa numbers its positions from after the padding id.
        unused = self.padding + 1 if "roberta" in self.backbone.config.model_type else 0
        positions: int = self.backbone.config.max_position_embeddings
        return positions - unused - len(self.opening + self.closing)

    @property
    def chunks_a_pass(self) -> int:
        """How many full chunks may wait for their gradients at once."""
        if (device := self.backbone.device).type == "cpu":
            return 1
        if self._chunks_a_pass is None:
            activations = _CHUNK_TOKENS * self.width * self.backbone.config.num_hidden_layers
            fitting = _MEMORY_SHARE * free_bytes(device) / (_BYTES_AN_ACTIVATION * activations)
            self._chunks_a_pass = max(1, min(_GPU_CHUNKS_A_PASS, int(fitting)))
        return self._chunks_a_pass

    def halve_passes(self) -> bool:
        """After the memory has run out. False if they can be no smaller."""
        before = self.chunks_a_pass
        self._chunks_a_pass = max(1, before // 2)
        return before > 1

    def batches(self, chunks: Sequence[TokenIds]) -> Iterator[list[int]]:
        """Indexes of the chunks, a few of similar length at a time."""
        budget = _CHUNK_TOKENS * min(self.chunks_a_pass, _GPU_CHUNKS_A_BATCH)
        waiting = sorted(range(len(chunks)), key=lambda index: -len(chunks[index]))
        done = 0
        while done < len(waiting):
            count = max(1, budget // max(1, len(chunks[waiting[done]])))
            yield waiting[done : done + count]
            done += count

    def in_batches(
        self, chunks: Sequence[TokenIds], encode: Callable[[Sequence[TokenIds]], Tensor]
    ) -> Iterator[tuple[list[int], Tensor]]:
        is_on_cpu = self.backbone.device.type == "cpu"
        kept = _CPU_BATCHES_KEPT if is_on_cpu else max(1, self.chunks_a_pass // _GPU_CHUNKS_A_BATCH)
        for number, batch in enumerate(self.batches(chunks)):
            some = [chunks[index] for index in batch]
            # In training, later batches are computed again on the way back instead of being kept.
            is_kept = number < kept or not torch.is_grad_enabled()
            yield batch, encode(some) if is_kept else checkpoint(encode, some, use_reentrant=False)

    def embed(self, chunks: Sequence[TokenIds]) -> tuple[Tensor, Tensor]:
        """Input embeddings of one batch, padded to its longest chunk, and the attention mask."""
        rows = [np.concatenate([self.opening, chunk, self.closing]) for chunk in chunks]
        tensors = [torch.from_numpy(row.astype(np.int64)) for row in rows]
        ids = nn.utils.rnn.pad_sequence(tensors, batch_first=True, padding_value=self.padding)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
        device = self.backbone.device
        return self.backbone.get_input_embeddings()(ids.to(device)), mask.to(device)

    def hidden(self, embeddings: Tensor, mask: Tensor, **more: Any) -> Tensor:
        body = self.backbone.base_model
        states: Tensor = body(inputs_embeds=embeddings, attention_mask=mask.long(), **more)[0]
        return states

    def summed(self, chunks: Sequence[TokenIds]) -> Tensor:
        """The sum of each chunk's token vectors: in direction, a sentence encoder's answer."""
        embeddings, mask = self.embed(chunks)
        return (self.hidden(embeddings, mask) * mask[..., None]).sum(1)

    def predict_tokens(self, states: Tensor) -> Tensor:
        """A masked language model's head, run apart from its body where it matters."""
        head = self.backbone.lm_head if hasattr(self.backbone, "lm_head") else self.backbone.cls
        logits: Tensor = head(states)
        return logits
