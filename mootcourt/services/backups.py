"""The home folder and its database as one ZIP file, made while the server runs."""

import contextlib
import shutil
import tempfile
import zipfile
from pathlib import Path

from core.errors import MootcourtError
from core.progress import Progress
from core.text.files import replacing
from core.versioned import Versioned
from db import schema
from db.engine import connect
from mootcourt.services import catalogue, database
from mootcourt.services.database import DATABASE
from mootcourt.services.home import Environment, home
from mootcourt.services.roles import Actor, require

_MANIFEST = "backup.json"
# What is made again when it is needed, and earlier backups.
_LEFT_OUT = ("backups", "caches", "queue.sqlite", "translations.sqlite", DATABASE)


class _Manifest(Versioned, frozen=True):
    home: str


def back_up(actor: Actor, file: Path, progress: Progress) -> None:
    require(actor, "admin")
    if file.exists():
        raise MootcourtError(f"{file} exists: choose another name.")
    if not file.parent.is_dir():
        raise MootcourtError(f"There is no folder {file.parent}.")
    with tempfile.TemporaryDirectory() as scratch, replacing(file) as unfinished:
        progress("Copying the database", 0, 1)
        database.save_copy(database.engine(), Path(scratch) / DATABASE)
        paths = [path for path in home().rglob("*") if _is_kept(path)]
        unfinished.touch(mode=0o600)
        with zipfile.ZipFile(
            unfinished, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive:
            archive.writestr(_MANIFEST, _Manifest(home=str(home())).model_dump_json())
            archive.write(Path(scratch) / DATABASE, DATABASE)
            for done, path in enumerate(paths):
                progress("Copying files", done, len(paths))
                with contextlib.suppress(FileNotFoundError):  # A running job has moved it.
                    archive.write(path, path.relative_to(home()))


def restore(file: Path, progress: Progress) -> None:
    """Into a home folder, and a database, that hold nothing yet."""
    folder, url = home(), Environment().database_url
    target = database.open_engine(url) if url else None
    if (folder.exists() and any(folder.iterdir())) or (target and schema.revision_of(target)):
        raise MootcourtError(
            f"{folder} or its database is not empty: set MOOTCOURT_HOME to a new folder."
        )
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".", dir=folder) as scratch:
        progress("Unpacking", 0, 1)
        unpacked = Path(scratch) / file.name
        try:
            with zipfile.ZipFile(file) as archive:
                archive.extractall(unpacked)
        except zipfile.BadZipFile as error:
            raise MootcourtError(f"{file.name} is damaged, or is not a backup.") from error
        earlier = Path(_Manifest.read(unpacked / _MANIFEST, "backup").home)
        (unpacked / _MANIFEST).unlink()
        (unpacked / DATABASE).chmod(0o600)
        _follow_encoders(unpacked, earlier)
        if target:
            progress("Filling the database", 0, 1)
            schema.copy(saved := connect(database.sqlite_url(unpacked / DATABASE)), target)
            saved.dispose()
            (unpacked / DATABASE).unlink()
        for entry in unpacked.iterdir():
            shutil.move(entry, folder)


def _is_kept(path: Path) -> bool:
    parts = path.relative_to(home()).parts
    is_passing = any(part.startswith(".") for part in parts) or path.suffix == ".lock"
    return path.is_file() and not is_passing and not parts[0].startswith(_LEFT_OUT)


def _follow_encoders(unpacked: Path, earlier: Path) -> None:
    """A card names a local encoder by its path, and those in the home folder have just moved."""
    for card in catalogue.card_files(unpacked):
        if (encoder := Path(catalogue.encoder_in(card))).is_relative_to(earlier):
            moved = home() / encoder.relative_to(earlier)
            card.write_text(catalogue.with_encoder(card, str(moved)), encoding="utf-8")
