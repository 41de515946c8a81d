"""Connections to SQLite or PostgreSQL that behave alike."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.orm import Session

_BUSY_SECONDS = 60


def connect(url: str) -> Engine:
    address = make_url(url)
    if address.get_backend_name() != "sqlite":
        address = address.set(drivername="postgresql+psycopg")
        return create_engine(
            address, pool_pre_ping=True, hide_parameters=True, connect_args={"connect_timeout": 10}
        )
    options = {"timeout": _BUSY_SECONDS, "isolation_level": None}
    engine = create_engine(address, connect_args=options, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON"):
            connection.execute(f"PRAGMA {pragma}")

    # A transaction that reads and only then asks to write would fail at once instead of waiting.
    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        only_reads = connection.get_execution_options().get("only_reads")
        connection.exec_driver_sql("BEGIN" if only_reads else "BEGIN IMMEDIATE")

    return engine


def snapshot(engine: Engine) -> Engine:
    """For reading one consistent state, which holds up no writer."""
    isolation = {} if engine.name == "sqlite" else {"isolation_level": "REPEATABLE READ"}
    return engine.execution_options(only_reads=True, **isolation)


@contextmanager
def transaction(engine: Engine) -> Iterator[Session]:
    with Session(engine, expire_on_commit=False) as session, session.begin():
        yield session
