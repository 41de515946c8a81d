"""The home folder and its database as one ZIP file, made while the server runs."""

import contextlib
import glob
import shutil
import zipfile
from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DatabaseError

from core.errors import MootcourtError
from core.progress import Progress
from core.text.archives import DAMAGE
from core.text.files import replacing
from core.versioned import Versioned
from db import schema
from db.engine import connect
from mootcourt.services.storage import artifacts, database, encoder_folders
from mootcourt.services.storage.database import DATABASE
from mootcourt.services.storage.home import Environment, home, writable_home
from mootcourt.services.storage.runs import TRANSLATIONS

_MANIFEST = "backup.json"
# What is made again when it is needed, and earlier backups.
_LEFT_OUT = ("backups", "caches", "queue.sqlite", TRANSLATIONS, DATABASE)


class _Manifest(Versioned, frozen=True):
    home: str


def back_up(file: Path, progress: Progress) -> None:
    if not (home().is_dir() and any(home().iterdir())):
        raise MootcourtError(f"There is nothing to back up in {home()}: check MOOTCOURT_HOME.")
    if not file.parent.is_dir():
        raise MootcourtError(f"There is no folder {file.parent}.")
    with artifacts.exclusively(home() / ".backup.lock", "Another backup is being made."):
        _check_new(file)
        for killed in file.parent.glob(f".{glob.escape(file.name)}.*partial"):
            killed.unlink()
        with artifacts.scratch(home()) as scratch, replacing(file) as unfinished:
            progress("Copying the database", 0, 1)
            database.save_copy(database.engine(), scratch / DATABASE)
            unfinished.touch(mode=0o600)
            _pack(unfinished, scratch / DATABASE, progress)
            _check_new(file)


def restore(file: Path, progress: Progress) -> None:
    """Into a home folder, and a database, that hold nothing yet."""
    folder, url = writable_home(), Environment().database_url
    target = database.open_engine(url) if url else None
    if not all(map(artifacts.is_scratch, folder.iterdir())) or (
        target and schema.revision_of(target)
    ):
        raise MootcourtError(
            f"{folder} or its database is not empty: set MOOTCOURT_HOME to a new folder."
        )
    with artifacts.scratch(folder) as scratch:
        progress("Unpacking", 0, 1)
        with _unpacked(file, unpacked := scratch / file.name) as saved:
            if target:
                progress("Filling the database", 0, 1)
                schema.copy(saved, target)
        _follow_encoders(unpacked, Path(_Manifest.read(unpacked / _MANIFEST, "backup").home))
        for entry in unpacked.iterdir():
            if entry.name != _MANIFEST and not (target and entry.name == DATABASE):
                shutil.move(entry, folder)


def _check_new(file: Path) -> None:
    if file.exists():
        raise MootcourtError(f"{file} exists: choose another name.")


def _pack(file: Path, saved_database: Path, progress: Progress) -> None:
    paths = list(_contents(home()))
    with zipfile.ZipFile(
        file, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
    ) as archive:
        archive.writestr(_MANIFEST, _Manifest(home=str(home())).model_dump_json())
        archive.write(saved_database, DATABASE)
        for done, path in enumerate(paths):
            progress("Copying files", done, len(paths))
            with contextlib.suppress(FileNotFoundError):  # A running job has moved it.
                archive.write(path, path.relative_to(home()))


def _contents(folder: Path, above: frozenset[Path] = frozenset()) -> Iterator[Path]:
    """Its files and empty folders. Links are followed, as data may be kept on another disk."""
    above |= {folder.resolve()}
    with contextlib.suppress(FileNotFoundError):
        for path in sorted(folder.iterdir()):
            is_passing = path.name.startswith(".") or path.suffix == ".lock"
            if is_passing or (folder == home() and path.name.startswith(_LEFT_OUT)):
                continue
            if path.is_symlink() and not path.exists():
                raise MootcourtError(f"{path} links to nothing, so no backup was made.")
            if path.is_file():
                yield path
            elif path.is_dir() and path.resolve() not in above:
                yield from list(_contents(path, above)) or [path]


@contextlib.contextmanager
def _unpacked(file: Path, folder: Path) -> Iterator[Engine]:
    """The backup's database, once it is known to be one that can be opened."""
    saved = connect(database.sqlite_url(folder / DATABASE))
    with contextlib.ExitStack() as stack:
        stack.callback(saved.dispose)
        try:
            with zipfile.ZipFile(file) as archive:
                archive.getinfo(DATABASE)
                archive.extractall(folder)
            _Manifest.read(folder / _MANIFEST, "backup")
            (folder / DATABASE).chmod(0o600)
            if not schema.revision_of(saved):
                raise ValueError("the database has no tables")
        except (*DAMAGE, DatabaseError, KeyError, RuntimeError, ValueError) as error:
            raise MootcourtError(f"{file.name} is damaged, or is not a backup.") from error
        yield saved


def _follow_encoders(unpacked: Path, earlier: Path) -> None:
    """A card names a local encoder by its path, and those in the home folder have just moved."""
    for card in encoder_folders.card_files(unpacked):
        if (encoder := Path(encoder_folders.encoder_in(card))).is_relative_to(earlier):
            moved = home() / encoder.relative_to(earlier)
            card.write_text(encoder_folders.with_encoder(card, str(moved)), encoding="utf-8")
