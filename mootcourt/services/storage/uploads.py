"""Files from a page, kept in the home folder until their job has ended well."""

import shutil
import uuid
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from core.errors import MootcourtError
from core.text.files import File
from mootcourt.services.storage.home import home, writable_home


def store(files: Sequence[File]) -> str:
    """Each keeps only the last part of its name, in a folder of its own."""
    upload = uuid.uuid4().hex
    try:
        for number, file in enumerate(files):
            name = PureWindowsPath(file.name).name
            if not name.strip(". ") or not name.isprintable():
                raise MootcourtError(f"“{file.name}” cannot be a file's name.")
            (folder := writable_home() / "uploads" / upload / f"{number:07}").mkdir(parents=True)
            (folder / name).write_bytes(file.content)
    except (OSError, MootcourtError) as error:
        discard(upload)
        cause = getattr(error, "strerror", None) or str(error).rstrip(".")
        raise MootcourtError(f"The files could not be stored: {cause}.") from error
    return upload


def paths(upload: str | None) -> list[Path]:
    """In the order given."""
    if not (found := sorted(home().glob(f"uploads/{upload}/*/*"))):
        raise MootcourtError("The uploaded files are gone: upload them again.")
    return found


def discard(upload: str | None) -> None:
    if upload:
        shutil.rmtree(home() / "uploads" / upload, ignore_errors=True)
