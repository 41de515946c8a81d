"""A model is a folder: a JSON card and safetensors, never a pickle. See docs/formats.md."""

import hashlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from core.encoders.hub import pretrained_folder, weight_files
from core.encoders.tokens import Tokenizer
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.combined import CombinedClassifier
from core.judgment.config import ModelConfig
from core.judgment.designs import ChatDesign, TransformersDesign
from core.judgment.external import huggingface
from core.judgment.linear import LinearClassifier, TfIdf
from core.judgment.protocol import Classifier
from core.progress import LOADING, Progress, ignore_progress
from core.text.normalise import normalise

CARD = "card.json"
BASELINE = "linear"
"""A neural model's folder holds its TF-IDF baseline, itself a model folder, under this name."""
_WEIGHTS = "weights.safetensors"
_VOCABULARY = "tokenizer.json"
_SEEN = "seen.safetensors"


def baseline_of(name: str) -> str:
    return f"{name}-{BASELINE}"


def read_card(folder: Path) -> Card:
    """Of a model's folder, or of a Hugging Face classifier's."""
    if not (folder / CARD).exists() and (folder / huggingface.CONFIG).is_file():
        return huggingface.card_of(folder)
    return Card.read(folder / CARD, "model")


def write_weights(folder: Path, weights: dict[str, NDArray[Any]]) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / _WEIGHTS).write_bytes(save(weights))


def write_model(folder: Path, card: Card, weights: dict[str, NDArray[Any]]) -> None:
    write_weights(folder, weights)
    card.write(folder / CARD)


def write_linear(folder: Path, model: LinearClassifier) -> None:
    weights = {"coefficients": model.coefficients, "intercepts": model.intercepts}
    write_model(folder, model.card, vars(model.tfidf) | weights)
    model.tokenizer.backend.save(str(folder / _VOCABULARY), pretty=False)


def read_weights(folder: Path) -> dict[str, NDArray[Any]]:
    with _blaming_the_files(folder):
        return load_file(folder / _WEIGHTS)


@contextmanager
def loading(folder: Path) -> Iterator[dict[str, NDArray[Any]]]:
    """The weights, for making a model of. If that fails, the files are to blame."""
    with _blaming_the_files(folder):
        yield read_weights(folder)


@contextmanager
def _blaming_the_files(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, SafetensorError, KeyError, ValueError) as error:
        raise MootcourtError(f"The files of the model {folder.name} are damaged.") from error


def load_model(folder: Path, progress: Progress = ignore_progress) -> Classifier:
    card = read_card(folder)
    if isinstance(card.design, ChatDesign):
        from core.judgment.external.chat import ChatClassifier  # Imports the API's client.

        return ChatClassifier(card, folder)
    if card.design.is_baseline:
        return _load_linear(folder, card)
    if card.winner == "linear":
        return _load_linear(folder / BASELINE, card)
    return _load_neural(folder, card, progress)


def _load_linear(folder: Path, card: Card) -> LinearClassifier:
    with loading(folder) as weights:
        backend = tokenizers.Tokenizer.from_buffer((folder / _VOCABULARY).read_bytes())
        tfidf = TfIdf(weights["terms"], weights["idf"])
        return LinearClassifier(
            card, Tokenizer(backend), tfidf, weights["coefficients"], weights["intercepts"]
        )


def _load_neural(folder: Path, card: Card, progress: Progress) -> Classifier:
    if not isinstance(card.design, ModelConfig | TransformersDesign):
        raise MootcourtError("A Python function cannot be loaded from a folder: wrap it again.")
    encoder = pretrained_folder(card.design.encoder, card.encoder_revision, progress)
    progress(LOADING, 0, 1)
    # Imported here: PyTorch takes seconds, and cards and linear models do without it.
    from core.encoders.hardware import choose_device
    from core.judgment.external.transformers_model import TransformersClassifier, network_of
    from core.judgment.neural.classifier import NeuralClassifier
    from core.judgment.neural.network import Network

    if isinstance(card.design, TransformersDesign):
        return TransformersClassifier(card, encoder)
    if (folder / CARD).exists():
        with loading(folder) as weights:
            (network := Network.of(card, encoder)).freeze_with(weights)
    else:
        network = network_of(card, encoder).eval().requires_grad_(False)
    model = NeuralClassifier(card, network.to(choose_device()))
    if card.winner == "combined":
        return CombinedClassifier(card, model, _load_linear(folder / BASELINE, card))
    return model


def weights_digest(folder: Path) -> str:
    """Of all that decides its answers, apart from the calibration of a network alone."""
    card = read_card(folder)
    if isinstance(design := card.design, ChatDesign):
        asked = design.url, design.remote_model, design.prompt, card.data.question, card.labels
        return hashlib.sha256(repr(asked).encode()).hexdigest()
    if isinstance(design, TransformersDesign):
        return _digest(weight_files(pretrained_folder(design.encoder, card.encoder_revision)))
    if not (folder / CARD).exists():
        return _digest(weight_files(folder))
    if card.winner in ("combined", "linear"):
        return _digest([folder / _WEIGHTS, folder / BASELINE / _WEIGHTS])
    return own_weights_digest(folder)


def own_weights_digest(folder: Path) -> str:
    """Of the one file that a network or a summarizer keeps its weights in."""
    return _digest([folder / _WEIGHTS])


def _digest(files: list[Path]) -> str:
    digest = hashlib.sha256()
    for path in files:
        with path.open("rb") as file:
            hashlib.file_digest(file, lambda: digest)
    return digest.hexdigest()


def fingerprint(text: str) -> int:
    """Equal for texts that a model cannot tell apart."""
    digest = hashlib.sha256(normalise(text).text.encode()).digest()
    return int.from_bytes(digest[:8], signed=True)


def write_seen(folder: Path, fingerprints: Iterable[int]) -> None:
    """Record the training cases, so that a score on any of them can be marked."""
    (folder / _SEEN).write_bytes(save({"fingerprints": np.array(sorted(fingerprints), np.int64)}))


def read_seen(folder: Path) -> set[int]:
    with _blaming_the_files(folder):
        return set(load_file(folder / _SEEN)["fingerprints"].tolist())
