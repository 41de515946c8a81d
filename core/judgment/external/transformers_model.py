"""Loading a Hugging Face sequence classifier: as a network of ours, or as it is."""

import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from transformers import AutoModelForSequenceClassification

from core.encoders.hardware import choose_device
from core.encoders.onednn import speed_up_products
from core.encoders.pretrained import load_pretrained
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.designs import TransformersDesign
from core.judgment.external.black_box import Answer, BlackBox
from core.judgment.external.huggingface import HEADS
from core.judgment.neural.network import Network
from core.text.edits import Span
from core.text.normalise import as_given


class _TrainedClassifier:
    @staticmethod
    def from_pretrained(folder: Path, **options: Any) -> Any:
        # A configuration could otherwise name an attention kernel to be fetched and run.
        model, loading = AutoModelForSequenceClassification.from_pretrained(
            folder,
            use_safetensors=True,
            attn_implementation="eager",
            output_loading_info=True,
            **options,
        )
        if loading["missing_keys"]:
            raise MootcourtError(
                "This model has no trained classifier: use it as an encoder instead."
            )
        return model


def network_of(card: Card, folder: Path) -> Network:
    _, theirs = load_pretrained(folder, _TrainedClassifier)
    ours, (_, before, after) = Network.of(card, folder), HEADS[theirs.config.model_type]
    for own, name in [("pooler.0", before), ("dense", after)]:
        ours.head.get_submodule(own).load_state_dict(theirs.get_submodule(name).state_dict())
    return ours


class TransformersClassifier(BlackBox):
    """Texts go one at a time, so that no padding can alter an answer."""

    def __init__(self, card: Card, folder: Path) -> None:
        super().__init__(card)
        assert isinstance(card.design, TransformersDesign)
        self._tokenizer, model = load_pretrained(folder, _TrainedClassifier)
        speed_up_products(model)
        self._model = model.to(choose_device()).eval().requires_grad_(False)
        self._max_tokens, self._turn = card.design.max_tokens, threading.Lock()

    def ask(self, texts: Sequence[str], repetition: int) -> list[Answer]:
        return list(map(self._logits, texts))

    def span_read(self, text: str) -> Span:
        whole, given = super().span_read(text), as_given(text)
        with self._turn:
            found = self._encoded(given.text, return_offsets_mapping=self._tokenizer.is_fast)
        ends = [(start, end) for start, end in found.get("offset_mapping", ()) if end]
        if len(found["input_ids"]) < self._max_tokens or not ends:
            return whole
        return Span(int(given.starts[ends[0][0]]), int(given.ends[ends[-1][1] - 1]))

    def _encoded(self, text: str, **options: Any) -> Any:
        # "[SEP]" in a case is ordinary text.
        return self._tokenizer(
            text, truncation=True, max_length=self._max_tokens, split_special_tokens=True, **options
        )

    @torch.no_grad()
    def _logits(self, text: str) -> Answer:
        with self._turn:
            # After one short text, BigBird would keep to full attention for every long one.
            if kind := getattr(self._model.config, "attention_type", None):
                getattr(self._model.base_model, "set_attention_type", str)(kind)
            given = self._encoded(text, return_tensors="pt").to(self._model.device)
            logits: Answer = self._model(**given).logits[0].double().cpu().numpy()
        return logits
