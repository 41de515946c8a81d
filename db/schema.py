"""Bringing a database to a revision of the tables, and copying one whole."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine, MetaData, func, select

from core.errors import MootcourtError
from db.engine import snapshot

MIGRATIONS = Path(__file__).with_name("migrations")

_ROWS_AT_ONCE = 2000


def newest_revision() -> str | None:
    return ScriptDirectory(MIGRATIONS).get_current_head()


def revision_of(engine: Engine) -> str | None:
    with snapshot(engine).connect() as connection:
        revision = MigrationContext.configure(connection).get_current_revision()
    known = {script.revision for script in ScriptDirectory(MIGRATIONS).walk_revisions()}
    if revision and revision not in known:
        raise MootcourtError("The database needs a newer mootcourt.")
    return revision


def migrate(connection: Connection, revision: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


def copy(source: Engine, empty: Engine) -> None:
    """As it is at one moment, at its own revision, between databases of either kind."""
    if not (revision := revision_of(source)):
        return
    with snapshot(source).connect() as reading, empty.begin() as writing:
        migrate(writing, revision)
        ours, theirs = MetaData(), MetaData()
        ours.reflect(reading)
        theirs.reflect(writing)
        for table in theirs.sorted_tables:
            if table.name == "alembic_version":
                continue
            origin = ours.tables[table.name]
            query = select(origin).order_by(*origin.primary_key)
            rows = reading.execute(query.execution_options(yield_per=_ROWS_AT_ONCE)).mappings()
            for some in rows.partitions():
                writing.execute(table.insert(), list(map(dict, some)))
            if "id" in table.c and empty.name == "postgresql":
                sequence = func.pg_get_serial_sequence(table.name, "id")
                writing.execute(select(func.setval(sequence, func.max(table.c.id))))
