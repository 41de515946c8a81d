"""Training a model and its baseline into a folder, with test scores in their cards."""

import hashlib
import re
import shutil
from collections.abc import Sequence
from pathlib import Path

from filelock import FileLock, Timeout

from core.datasets.cases import Case, DataNotes
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.design import Design
from core.judgment.folder import (
    BASELINE,
    CARD,
    fingerprint,
    read_card,
    write_card,
    write_linear,
    write_seen,
)
from core.progress import Progress
from mootcourt.services import models
from mootcourt.services.evaluation import evaluate
from mootcourt.services.home import home
from trainers.data import TrainingData, prepare
from trainers.linear import train_linear
from trainers.settings import TrainingSettings


def folder_for(name: str) -> Path:
    """Where a user's model of this name belongs."""
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", name, re.ASCII):
        raise MootcourtError("A model's name has up to 64 letters, digits, dots and dashes.")
    if name.lower().endswith(f"-{BASELINE}") or (models.STARTERS / name.lower()).exists():
        raise MootcourtError(f"The name “{name}” is kept for a starter model or a baseline.")
    return models.user_models() / name


def train(
    cases: Sequence[Case],
    notes: DataNotes,
    labels: tuple[str, ...] | None,
    design: Design,
    settings: TrainingSettings,
    destination: Path,
    replace: bool,
    progress: Progress,
) -> Card:
    """Train, or go on with an unfinished training of the same data and settings."""
    _check_destination(destination, replace)
    design, data = design.resolved(), prepare(cases, notes, labels, settings.seed)
    identity = data.sha256 + design.model_dump_json() + settings.model_dump_json()
    run = home() / "training" / hashlib.sha256(identity.encode()).hexdigest()[:16]
    run.mkdir(parents=True, exist_ok=True)
    try:
        with FileLock(run.with_suffix(".lock"), blocking=False):
            finished = run / "model"
            shutil.rmtree(finished, ignore_errors=True)
            folders = _fit(data, design, settings, finished, run, progress)
            _record_scores(folders, data, [c for c in cases if c.split == "test"], progress)
            _check_destination(destination, replace)
            _publish(finished, destination)
            shutil.rmtree(run)
    except Timeout as error:
        raise MootcourtError("The same training is already running.") from error
    return read_card(destination)


def _check_destination(destination: Path, replace: bool) -> None:
    if destination.exists() and not (destination / CARD).is_file():
        raise MootcourtError(f"{destination} exists and is not a model, so it is left alone.")
    if destination.exists() and not replace:
        raise MootcourtError(
            f"The model {destination.name} exists: choose another name, or add --replace."
        )


def _fit(
    data: TrainingData,
    design: Design,
    settings: TrainingSettings,
    folder: Path,
    run: Path,
    progress: Progress,
) -> list[Path]:
    """Write the model and its baseline, and return their folders."""
    if design.architecture == "linear":
        write_linear(folder, train_linear(data, progress))
        return [folder]
    from trainers.natural import natural_loss  # These import PyTorch.
    from trainers.neural import train_neural

    checkpoint = run / "checkpoint.safetensors"
    train_neural(data, design, natural_loss, settings, folder, checkpoint, progress)
    write_linear(folder / BASELINE, train_linear(data, progress))
    return [folder, folder / BASELINE]


def _record_scores(
    folders: list[Path], data: TrainingData, test: list[Case], progress: Progress
) -> None:
    def refuse(case: Case, error: MootcourtError) -> None:
        raise error

    seen = {fingerprint(text) for text in data.train.texts}
    for folder in folders:
        write_seen(folder, seen)
        if test:
            # Scored as a user would load it, so the card speaks of the saved files.
            model = models.load(str(folder), progress)
            scores = tuple(evaluate(model, test, progress, refuse))
            write_card(folder, model.card.model_copy(update={"test_scores": scores}))


def _publish(finished: Path, destination: Path) -> None:
    """Only renames touch the destination, so a half-written model is never listed."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    incoming, outgoing = (destination.with_name(f".{destination.name}.{x}") for x in ("new", "old"))
    for leftover in (incoming, outgoing):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.copytree(finished, incoming)
    if destination.exists():
        destination.rename(outgoing)
    incoming.rename(destination)
    shutil.rmtree(outgoing, ignore_errors=True)
