"""The home folder's database, or the one that the environment names."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from filelock import FileLock
from sqlalchemy import URL, Engine
from sqlalchemy.exc import ArgumentError, DatabaseError, OperationalError
from sqlalchemy.orm import Session

from core.errors import MootcourtError
from db import schema
from db.engine import connect, snapshot, transaction
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.home import Environment, home, writable_home

DATABASE = "mootcourt.sqlite"

_opening = threading.Lock()


class DatabaseUnavailable(MootcourtError):
    """It may well work again soon."""


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def configured_url() -> str:
    return Environment().database_url or sqlite_url(home() / DATABASE)


def engine() -> Engine:
    with _opening:
        return _opened(configured_url(), home())


@contextmanager
def reading() -> Iterator[Session]:
    with _explaining(), transaction(snapshot(engine())) as session:
        yield session


@contextmanager
def writing() -> Iterator[Session]:
    """What it changes is on disk when it ends."""
    with _explaining(), transaction(engine()) as session:
        yield session


def save_copy(source: Engine, file: Path) -> None:
    with _new_file(file) as copy:
        schema.copy(source, copy)


@contextmanager
def _new_file(file: Path) -> Iterator[Engine]:
    """A SQLite database that takes its name only once it is filled."""
    with artifacts.scratch(file.parent) as scratch:
        (unfinished := scratch / file.name).touch(mode=0o600)
        made = connect(sqlite_url(unfinished))
        try:
            yield made
        finally:
            made.dispose()
        unfinished.replace(file)


def open_engine(url: str) -> Engine:
    try:
        return connect(url)
    except ModuleNotFoundError as error:
        raise MootcourtError("PostgreSQL needs the extra: pip install 'mootcourt[lab]'.") from error
    except (ArgumentError, ValueError) as error:
        raise MootcourtError(
            "MOOTCOURT_DATABASE_URL must look like postgresql://user:password@host/database."
        ) from error


@cache
def _opened(url: str, folder: Path) -> Engine:
    """At the newest revision. What was there before is first saved among the backups."""
    opened, file = open_engine(url), writable_home() / DATABASE
    artifacts.sweep()
    with FileLock(folder / ".database.lock"):
        is_own = url == sqlite_url(file)
        if is_own and not file.exists():
            with _new_file(file) as new:
                _migrate(new)
        try:
            # SQLite would take an empty file for a new database, and discard the log beside it.
            revision = None if is_own and not file.stat().st_size else schema.revision_of(opened)
        except DatabaseError as error:
            raise DatabaseUnavailable(f"The database cannot be opened: {_cause(error)}.") from error
        if is_own and not revision:
            raise MootcourtError(
                f"The database {file} has been emptied: restore a backup, or delete the file to "
                "start afresh."
            )
        if revision != schema.newest_revision():
            if revision:
                name = f"revision-{revision}-{time.strftime('%Y%m%d-%H%M%S')}.sqlite"
                save_copy(opened, folder / "backups" / name)
            _migrate(opened)
    return opened


def _migrate(opened: Engine) -> None:
    with opened.connect() as connection:
        # SQLite alters a table by dropping it, which would cascade to the rows that refer to it.
        if opened.name == "sqlite":
            connection.connection.cursor().execute("PRAGMA foreign_keys = OFF")
        with connection.begin():
            schema.migrate(connection)
        connection.invalidate()


@contextmanager
def _explaining() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        raise DatabaseUnavailable(
            f"The database failed, so nothing was changed: {_cause(error)}."
        ) from error


def _cause(error: DatabaseError) -> str:
    return str(error.orig).partition("\n")[0].rstrip(".")
