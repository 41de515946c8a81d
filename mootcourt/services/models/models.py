"""Finding models by name. NAME:LABEL is one question of a multi-label model."""

from dataclasses import dataclass, replace
from pathlib import Path

from core.encoders.hub import pretrained_folder
from core.encoders.loading import load_once
from core.encoders.names import HUB_NAME
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.external.black_box import BlackBox
from core.judgment.external.huggingface import CONFIG
from core.judgment.folder import (
    BASELINE,
    CARD,
    baseline_of,
    load_model,
    read_card,
    read_seen,
    weights_digest,
)
from core.judgment.protocol import Classifier, with_card
from core.progress import Progress, ignore_progress
from core.text.document import Document
from mootcourt.services.storage.artifacts import STARTERS
from mootcourt.services.storage.home import home

DEFAULT_MODEL = "echr"


@dataclass(frozen=True, eq=False)
class Model:
    name: str
    folder: Path | None
    """None for a Python function."""
    sha256: str
    classifier: Classifier

    @property
    def card(self) -> Card:
        return self.classifier.card

    @property
    def baseline(self) -> Path | None:
        return self.folder / BASELINE if self.folder and (self.folder / BASELINE).is_dir() else None

    def trained_on(self) -> set[int]:
        """The fingerprints of its training cases, as far as they are known."""
        return read_seen(self.folder) if self.folder and self.card.training.cases else set()

    def asking(self, label: str | None) -> Model:
        """One of its questions, as a two-label model. Without a label, itself."""
        if label is None:
            return self
        card = self.card.asking(label)
        assert card.asked
        name = with_question(self.name, card.asked.label)
        return replace(self, name=name, classifier=with_card(self.classifier, card))

    def about(self, document: Document) -> Model:
        """Itself or, if it is multi-label, its question on the case's likeliest label."""
        if not (card := self.card).questions:
            return self
        likeliest = card.probabilities(self.classifier.score([document.text])[0]).argmax()
        return self.asking(card.labels[likeliest])


Named = str | Model
"""A model, or the name or folder by which it is found."""


def with_question(name: str, label: str | None) -> str:
    return name if label is None else f"{name}:{label}"


def without_question(name: str) -> tuple[str, str | None]:
    whole, colon, label = name.partition(":")
    if len(whole) == 1 and label[:1] in ("/", "\\"):  # A drive.
        rest, asked = without_question(label)
        return f"{whole}:{rest}", asked
    return (whole, label) if colon and not Path(name).expanduser().exists() else (name, None)


def folders_with(card: str) -> dict[str, Path]:
    """The starter models of one kind, then the user's."""
    found = (sorted(root.glob(f"[!.]*/{card}")) for root in (STARTERS, home() / "models"))
    return {file.parent.name: file.parent for files in found for file in files}


def model_folders() -> dict[str, Path]:
    """The classifiers. A model's baseline follows it as NAME-linear."""
    folders = {}
    for name, folder in folders_with(CARD).items():
        folders[name] = folder
        if (folder / BASELINE).is_dir():
            folders[baseline_of(name)] = folder / BASELINE
    return folders


def find_folder(name: str, progress: Progress = ignore_progress) -> Path:
    """A listed model's folder, the folder at that path, or that of a classifier on the hub."""
    (name, _), folders = without_question(name), model_folders()
    if name in folders:
        return folders[name]
    if any(((path := Path(name).expanduser()) / mark).is_file() for mark in (CARD, CONFIG)):
        # Its card says where cases and a key are sent, which is for an admin alone to say.
        if (
            read_card(path).design.address
            and path.resolve().parent != (home() / "models").resolve()
        ):
            raise MootcourtError("A chat model is not opened from a folder: use models connect.")
        return path.resolve()
    if is_on_the_hub(name):
        return pretrained_folder(name, None, progress)
    raise MootcourtError(
        f"There is no classifier “{name}”; give one's folder, a name on the Hugging Face hub, or "
        f"one of: {', '.join(folders)}."
    )


def is_on_the_hub(name: str) -> bool:
    """By its form. What may be a mistyped path is not looked for there."""
    return "/" in name and bool(HUB_NAME.fullmatch(name)) and not Path(name).parent.exists()


def folder_of(model: Named) -> Path | None:
    return model.folder if isinstance(model, Model) else find_folder(model)


def find_card(model: Named) -> Card:
    if isinstance(model, Model):
        return model.card
    card, (_, label) = read_card(find_folder(model)), without_question(model)
    return card if label is None else card.asking(label)


def load(model: Named, progress: Progress = ignore_progress) -> Model:
    """For one run: a chat model's budget starts afresh, and a function's answers are forgotten."""
    if isinstance(model, str):
        (name, label), folder = without_question(model), find_folder(model, progress)

        def build(progress: Progress) -> Model:
            classifier = load_model(folder, progress)
            return Model(name, folder, weights_digest(folder), classifier)

        # With the card's time in the key, a retrained model is a new one.
        changed_at = (folder / (CARD if (folder / CARD).exists() else CONFIG)).stat().st_mtime_ns
        model = load_once((name, folder, changed_at), build, progress).asking(label)
    if isinstance(model.classifier, BlackBox):
        return replace(model, classifier=model.classifier.renewed())
    return model
