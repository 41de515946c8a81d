"""A model is a folder: a JSON card and safetensors, never a pickle. See docs/formats.md."""

import hashlib
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from core.errors import MootcourtError
from core.judgment.card import FORMAT_VERSION, Card
from core.judgment.linear import LinearClassifier, TfIdf
from core.judgment.protocol import Classifier
from core.judgment.tokens import Tokenizer
from core.progress import Progress, ignore_progress
from core.text.normalise import NORMALISER_VERSION, normalise

CARD = "card.json"
BASELINE = "linear"
"""A neural model's folder holds its TF-IDF baseline, itself a model folder, under this name."""
_WEIGHTS = "weights.safetensors"
_VOCABULARY = "tokenizer.json"
_SEEN = "seen.safetensors"


def read_card(folder: Path) -> Card:
    try:
        fields = json.loads((folder / CARD).read_bytes())
        if (
            fields["format_version"] > FORMAT_VERSION
            or fields["normaliser_version"] > NORMALISER_VERSION
        ):
            raise MootcourtError(f"The model {folder.name} needs a newer mootcourt.")
        return Card.model_validate(fields)
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise MootcourtError(f"The model {folder.name} has no readable {CARD}.") from error


def write_card(folder: Path, card: Card) -> None:
    (folder / CARD).write_text(card.model_dump_json(indent=2) + "\n", encoding="utf-8")


def write_model(folder: Path, card: Card, weights: dict[str, NDArray[Any]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _WEIGHTS).write_bytes(save(weights))
    write_card(folder, card)


def write_linear(folder: Path, model: LinearClassifier) -> None:
    weights = {"coefficients": model.coefficients, "intercepts": model.intercepts}
    write_model(folder, model.card, vars(model.tfidf) | weights)
    model.tokenizer.backend.save(str(folder / _VOCABULARY), pretty=False)


def read_weights(folder: Path) -> dict[str, NDArray[Any]]:
    return load_file(folder / _WEIGHTS)


def load_model(folder: Path, progress: Progress = ignore_progress) -> Classifier:
    card = read_card(folder)
    try:
        weights = read_weights(folder)
        if card.design.architecture == "linear":
            return _load_linear(folder, card, weights)
        return _load_neural(card, weights, progress)
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise MootcourtError(f"The files of the model {folder.name} are damaged.") from error


def _load_linear(folder: Path, card: Card, weights: dict[str, NDArray[Any]]) -> Classifier:
    backend = tokenizers.Tokenizer.from_buffer((folder / _VOCABULARY).read_bytes())
    tfidf = TfIdf(weights["terms"], weights["idf"])
    return LinearClassifier(
        card, Tokenizer(backend), tfidf, weights["coefficients"], weights["intercepts"]
    )


def _load_neural(card: Card, weights: dict[str, NDArray[Any]], progress: Progress) -> Classifier:
    from core.judgment.hub import pretrained_folder

    encoder = pretrained_folder(card.design.encoder, card.encoder_revision, progress)
    progress("Loading the model", 0, 1)
    # Imported here: PyTorch takes seconds, and cards and linear models do without it.
    import torch

    from core.judgment.hardware import choose_device
    from core.judgment.network import Network
    from core.judgment.neural import NeuralClassifier

    network = Network(card.design, encoder, len(card.labels))
    network.freeze_with({name: torch.from_numpy(weight) for name, weight in weights.items()})
    return NeuralClassifier(card, network.to(choose_device()))


def weights_digest(folder: Path) -> str:
    with (folder / _WEIGHTS).open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def fingerprint(text: str) -> int:
    """Equal for texts that a model cannot tell apart."""
    digest = hashlib.sha256(normalise(text).text.encode()).digest()
    return int.from_bytes(digest[:8], signed=True)


def write_seen(folder: Path, fingerprints: Iterable[int]) -> None:
    """Record the training cases, so that a score on any of them can be marked."""
    (folder / _SEEN).write_bytes(save({"fingerprints": np.array(sorted(fingerprints), np.int64)}))


def read_seen(folder: Path) -> set[int]:
    return set(load_file(folder / _SEEN)["fingerprints"].tolist())
