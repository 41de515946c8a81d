"""Named folders in the home folder, which appear whole or not at all."""

import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from core.assets import ASSETS
from core.errors import MootcourtError
from core.summaries.baselines import BASELINES, ORACLE
from mootcourt.services.home import home

STARTERS = ASSETS / "models"

_FOLDERS = {"model": "models", "data set": "datasets", "campaign": "campaigns", "report": "reports"}


def folder_for(kind: str, name: str) -> Path:
    if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", name, re.ASCII):
        raise MootcourtError(f"A {kind}'s name has up to 64 letters, digits, dots and dashes.")
    if kind == "model" and (
        name.lower().endswith("-linear")
        or name.lower() in (*BASELINES, ORACLE)
        or (STARTERS / name.lower()).exists()
    ):
        raise MootcourtError(f"The name “{name}” is kept for a starter model or a baseline.")
    return home() / _FOLDERS[kind] / name


def names(kind: str) -> list[str]:
    return sorted(found.name for found in home().glob(f"{_FOLDERS[kind]}/[!.]*/"))


def find(kind: str, name: str) -> Path:
    if name not in (known := names(kind)):
        listed = ", ".join(known) or "none yet"
        raise MootcourtError(f"There is no {kind} “{name}” of yours; there are: {listed}.")
    return home() / _FOLDERS[kind] / name


def remove(folder: Path) -> None:
    shutil.rmtree(doomed := folder.with_name(f".{folder.name}.deleted"), ignore_errors=True)
    shutil.rmtree(folder.rename(doomed))


def check_free(destination: Path, marker: str, kind: str, replace: bool) -> None:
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
