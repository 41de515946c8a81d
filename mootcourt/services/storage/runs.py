"""An unfinished training's folder, which the same training finds again."""

import hashlib
import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from core.disk_cache import DiskCache
from core.errors import MootcourtError
from core.versioned import Versioned
from mootcourt.services.storage.artifacts import check_free, exclusively, publish
from mootcourt.services.storage.home import home, writable_home
from mootcourt.services.storage.kinds import Artifact

TRANSLATIONS = "translations.sqlite"

_PURPOSE = "purpose.json"


class Purpose(Versioned, frozen=True):
    data: str
    destination: Path


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@contextmanager
def resumable(
    identity: str, data: str, destination: Path, marker: str, overwrite: bool
) -> Iterator[Path]:
    """A place for the model, beside its checkpoint. Once it is whole, it becomes `destination`."""
    run = writable_home() / "training" / identity
    run.parent.mkdir(parents=True, exist_ok=True)
    with exclusively(run.with_suffix(".lock"), "The same training is already running."):
        run.mkdir(exist_ok=True)
        Purpose(data=data, destination=destination).write(run / _PURPOSE)
        shutil.rmtree(finished := run / "model", ignore_errors=True)
        yield finished
        check_free(destination, marker, Artifact.MODEL, overwrite)
        publish(finished, destination)
        shutil.rmtree(run)


def discard(is_unwanted: Callable[[Purpose], bool]) -> None:
    """Such unfinished trainings as are not running. They may hold reworded cases."""
    for file in list(home().glob(f"training/*/{_PURPOSE}")):
        with (
            suppress(MootcourtError),
            exclusively(file.parent.with_suffix(".lock"), "It is running."),
        ):
            if is_unwanted(Purpose.read(file, "training")):
                shutil.rmtree(file.parent)


def open_translations() -> closing[DiskCache[str]]:
    return closing(DiskCache(home() / TRANSLATIONS, "trips_1"))


def forget_translations() -> None:
    """All of them, since they are kept by sentence and not by case."""
    if (home() / TRANSLATIONS).exists():
        with open_translations() as cache:
            cache.erase()
