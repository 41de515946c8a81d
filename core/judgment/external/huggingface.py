"""A Hugging Face sequence classifier as a flat model of ours."""

import json
from pathlib import Path
from typing import Literal

from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from core.judgment.card import Card, TrainingRecord
from core.judgment.config import ModelConfig
from core.judgment.folder import write_model, write_seen

# By kind of model: the activation in its head, the layer before that, and the layer after.
_HEADS: dict[str, tuple[Literal["tanh", "relu"], str, str]] = {
    "bert": ("tanh", "bert.pooler.dense", "classifier"),
    "roberta": ("tanh", "classifier.dense", "classifier.out_proj"),
    "xlm-roberta": ("tanh", "classifier.dense", "classifier.out_proj"),
    "distilbert": ("relu", "pre_classifier", "classifier"),
}


def convert(source: Path, destination: Path) -> None:
    """`source` is then the model's encoder, and must stay where it is."""
    from transformers import AutoModelForSequenceClassification

    from core.judgment.neural.network import Network

    config = json.loads((source / "config.json").read_bytes())
    if config.get("model_type") not in _HEADS:
        raise MootcourtError(
            f"Only these kinds of classifier can be imported: {', '.join(_HEADS)}."
        )
    theirs, loading = AutoModelForSequenceClassification.from_pretrained(
        source, use_safetensors=True, trust_remote_code=False, output_loading_info=True
    )
    if loading["missing_keys"]:
        raise MootcourtError("This model has no trained classifier: use it as an encoder instead.")
    names = theirs.config.id2label
    if len(names) < 2 or config.get("problem_type") not in (None, "single_label_classification"):
        raise MootcourtError(
            "Only a classifier that chooses one of several labels can be imported."
        )

    pooler, before, after = _HEADS[config["model_type"]]
    shape = {"architecture": "flat", "keep": "first", "lora_rank": 0, "pooler": pooler}
    design = ModelConfig.model_validate(shape | {"encoder": str(source), "chunk_tokens": 4})
    ours = Network(design, source, len(names))
    for own, name in [("pooler.0", before), ("dense", after)]:
        ours.head.get_submodule(own).load_state_dict(theirs.get_submodule(name).state_dict())
    card = Card(
        design=design.model_copy(update={"chunk_tokens": min(510, ours.encoder.max_chunk_tokens)}),
        labels=tuple(str(names[index]) for index in range(len(names))),
        data=DataNotes(name="unknown data"),
        training=TrainingRecord(
            cases=0, data_sha256="", settings={}, dev_macro_f1=[], seconds=0, hardware=""
        ),
    )
    write_model(destination, card, {name: w.numpy() for name, w in ours.tuned_weights().items()})
    write_seen(destination, [])
