"""An unfinished training's folder, which the same training finds again."""

import hashlib
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from mootcourt.services.home import home
from mootcourt.services.shelves import check_free, exclusively, publish


def digest(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:16]


@contextmanager
def resumable(identity: str, destination: Path, marker: str, overwrite: bool) -> Iterator[Path]:
    """A place for the model, beside its checkpoint. Once it is whole, it becomes `destination`."""
    run = home() / "training" / identity
    run.parent.mkdir(parents=True, exist_ok=True)
    with exclusively(run.with_suffix(".lock"), "The same training is already running."):
        run.mkdir(exist_ok=True)
        shutil.rmtree(finished := run / "model", ignore_errors=True)
        yield finished
        check_free(destination, marker, "model", overwrite)
        publish(finished, destination)
        shutil.rmtree(run)
