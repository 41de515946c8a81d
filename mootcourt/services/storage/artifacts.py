"""Named folders in the home folder, which appear whole or not at all."""

import re
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from core.assets import ASSETS
from core.errors import MootcourtError
from core.judgment.folder import baseline_of
from core.summaries.baselines import BASELINES, ORACLE
from mootcourt.services.storage.home import home, writable_home
from mootcourt.services.storage.kinds import Artifact

STARTERS = ASSETS / "models"

_SCRATCH = ".scratch-"


def folder_for(kind: Artifact, name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", name, re.ASCII):
        raise MootcourtError(f"A {kind}'s name has up to 64 letters, digits, dots and dashes.")
    if kind == Artifact.MODEL and (
        name.lower().endswith(baseline_of(""))
        or name.lower() in (*BASELINES, ORACLE)
        or (STARTERS / name.lower()).exists()
    ):
        raise MootcourtError(f"The name “{name}” is kept for a starter model or a baseline.")
    return writable_home() / kind.value / name


def names(kind: Artifact) -> list[str]:
    return sorted(found.name for found in home().glob(f"{kind.value}/[!.]*/"))


def find(kind: Artifact, name: str) -> Path:
    if name not in (known := names(kind)):
        listed = ", ".join(known) or "none yet"
        raise MootcourtError(f"There is no {kind} “{name}” of yours; there are: {listed}.")
    return home() / kind.value / name


def remove(folder: Path) -> None:
    with scratch(folder.parent) as bin_:
        folder.rename(bin_ / folder.name)


@contextmanager
def scratch(parent: Path) -> Iterator[Path]:
    """A hidden folder for the while. If its process is killed, `sweep` deletes it."""
    parent.mkdir(parents=True, exist_ok=True)
    sweep()
    folder = parent / f"{_SCRATCH}{uuid.uuid4().hex[:12]}"
    with _removing(folder):
        folder.mkdir(mode=0o700)
        yield folder


def sweep() -> None:
    """Delete what killed processes left half made, since it may hold cases."""
    for folder in [*home().glob(f"{_SCRATCH}*/"), *home().glob(f"*/{_SCRATCH}*/")]:
        with suppress(Timeout), _removing(folder):
            pass


def is_scratch(path: Path) -> bool:
    return path.name.startswith(_SCRATCH)


@contextmanager
def _removing(folder: Path) -> Iterator[None]:
    lock = folder.with_name(f"{folder.name}.lock")
    held = FileLock(lock).acquire(blocking=False)
    try:
        yield
    finally:
        with held:
            shutil.rmtree(folder, ignore_errors=True)
        lock.unlink(missing_ok=True)


def check_free(destination: Path, marker: str, kind: Artifact, replace: bool) -> None:
    """`marker` is the file that every folder of this kind has."""
    if destination.exists() and not (destination / marker).is_file():
        raise MootcourtError(f"{destination} exists and is not a {kind}, so it is left alone.")
    if destination.exists() and not replace:
        raise MootcourtError(
            f"The {kind} {destination.name} exists: choose another name, or add --replace."
        )


@contextmanager
def exclusively(lock: Path, refusal: str) -> Iterator[None]:
    try:
        held = FileLock(lock).acquire(blocking=False)
    except Timeout as error:
        raise MootcourtError(refusal) from error
    with held:
        yield


def publish(finished: Path, destination: Path) -> None:
    """Only renames touch the destination, so a half-written folder is never listed."""
    destination.parent.mkdir(parents=True, exist_ok=True)
    incoming, outgoing = (destination.with_name(f".{destination.name}.{x}") for x in ("new", "old"))
    for leftover in (incoming, outgoing):
        shutil.rmtree(leftover, ignore_errors=True)
    shutil.move(finished, incoming)
    if destination.exists():
        destination.rename(outgoing)
    incoming.rename(destination)
    shutil.rmtree(outgoing, ignore_errors=True)
