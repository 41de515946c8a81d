"""Finding models by name."""

from dataclasses import dataclass
from pathlib import Path

from core.encoders.loading import load_once
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.folder import BASELINE, CARD, baseline_of, load_model, read_card, weights_digest
from core.judgment.protocol import Classifier
from core.progress import Progress, ignore_progress
from mootcourt.services.storage.artifacts import STARTERS
from mootcourt.services.storage.home import home

DEFAULT_MODEL = "echr"


@dataclass(frozen=True)
class Model:
    name: str
    folder: Path
    sha256: str
    classifier: Classifier

    @property
    def card(self) -> Card:
        return self.classifier.card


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


def find_folder(name: str) -> Path:
    """A listed model's folder or, failing that, the folder at that path."""
    folders = model_folders()
    if name in folders:
        return folders[name]
    if (Path(name).expanduser() / CARD).is_file():
        return Path(name).expanduser().resolve()
    raise MootcourtError(
        f"There is no classifier “{name}”; give one's folder or one of: {', '.join(folders)}."
    )


def find_card(name: str) -> Card:
    return read_card(find_folder(name))


def load(name: str, progress: Progress = ignore_progress) -> Model:
    folder = find_folder(name)

    def build(progress: Progress) -> Model:
        classifier = load_model(folder, progress)
        return Model(name, folder, weights_digest(folder), classifier)

    # With the card's time in the key, a retrained model is a new one.
    return load_once((name, folder, (folder / CARD).stat().st_mtime_ns), build, progress)
