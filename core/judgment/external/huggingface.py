"""The card of a Hugging Face sequence classifier, from its configuration alone."""

import json
from pathlib import Path
from typing import Any, Literal

from core.datasets.cases import DataNotes
from core.encoders.hub import weight_files
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.config import ModelConfig
from core.judgment.designs import TransformersDesign
from core.judgment.questions import Question
from core.text.files import decode, load

CONFIG = "config.json"
HEADS: dict[str, tuple[Literal["tanh", "relu"], str, str]] = {
    "bert": ("tanh", "bert.pooler.dense", "classifier"),
    "roberta": ("tanh", "classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("tanh", "classifier.dense", "classifier.out_proj"),
    "distilbert": ("relu", "pre_classifier", "classifier"),
}
"""These become flat models of ours, with gradients. Each has the activation in its head, the layer
before that, and the layer after."""

_NUMBERED_FROM_THE_PADDING = ("roberta", "longformer", "camembert", "mpnet", "data2vec", "luke")
_USUAL_TOKENS, _MOST_TOKENS, _SPECIAL_TOKENS = 512, 10**6, 2


def card_of(folder: Path) -> Card:
    config = _fields(folder / CONFIG)
    kind, problem = str(config.get("model_type")), config.get("problem_type")
    if not weight_files(folder):
        raise MootcourtError(
            "The weights must be whole, and in .safetensors files. A pickle (.bin, .pt) can run "
            "code, so it is not read."
        )
    names = config.get("id2label") or {
        str(n): f"LABEL_{n}" for n in range(config.get("num_labels", 2))
    }
    if len(names) < 2 or problem == "regression":
        raise MootcourtError("This model gives a number. Only one that gives labels can be used.")
    tokens = _length(folder, config, kind)
    design: ModelConfig | TransformersDesign
    is_usual = config.get("position_embedding_type") in (None, "absolute") and not config.get(
        "is_decoder"
    )
    if kind in HEADS and is_usual:
        design = ModelConfig(
            architecture="flat",
            encoder=str(folder),
            keep="first",
            chunk_tokens=tokens - _SPECIAL_TOKENS,
            pooler=HEADS[kind][0],
            lora_rank=0,
        )
    else:
        design = TransformersDesign(encoder=str(folder), model_type=kind, max_tokens=tokens)
    return Card(
        normaliser_version=0,
        design=design,
        labels=tuple(str(names[str(index)]) for index in range(len(names))),
        questions=(Question(),) * len(names) * (problem == "multi_label_classification"),
        data=DataNotes(name="unknown data"),
    )


def _length(folder: Path, config: dict[str, Any], kind: str) -> int:
    """The tokenizer's own limit, as far as the model has positions for it."""
    positions = config.get("max_position_embeddings") or config.get("n_positions")
    if positions and any(family in kind for family in _NUMBERED_FROM_THE_PADDING):
        positions -= config.get("pad_token_id", 1) + 1
    settings = folder / "tokenizer_config.json"
    stated = _fields(settings).get("model_max_length") if settings.is_file() else None
    return int(
        min((n for n in (positions, stated) if n and 0 < n < _MOST_TOKENS), default=_USUAL_TOKENS)
    )


def _fields(file: Path) -> dict[str, Any]:
    try:
        return dict(json.loads(decode(load(file))))
    except (ValueError, TypeError, RecursionError) as error:
        raise MootcourtError(f"The model's {file.name} is damaged.") from error
