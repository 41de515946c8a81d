import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from benchmarks.support import annotators
from core.errors import MootcourtError
from db import schema
from db.engine import connect
from db.tables import Base
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.storage import database as stored
from mootcourt.services.studies import studies, study_results
from tests.stores import person

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "later", "{}"
def upgrade():
    with op.batch_alter_table("studies") as table:
        table.alter_column("created_at", nullable=True)
"""


def test_the_migrations_make_the_tables(database):
    with stored.engine().connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []
        if database == "sqlite":
            names = ("journal_mode", "foreign_keys", "busy_timeout")
            found = [connection.exec_driver_sql(f"PRAGMA {name}").scalar() for name in names]
            assert found == ["wal", 1, 60_000]


def test_a_migration_follows_a_backup_and_loses_no_row(database, own_home, tmp_path, monkeypatch):
    annotators.made_up_study("kept", 5)
    shutil.copytree(schema.MIGRATIONS, newer := tmp_path / "migrations")
    (newer / "versions/later.py").write_text(NEXT.format(before := schema.newest_revision()))
    with monkeypatch.context() as patch:
        patch.setattr(schema, "MIGRATIONS", newer)
        stored._opened.cache_clear()
        assert studies.find(COMMAND_LINE, "kept").examples == 5
    (backup,) = own_home.glob("backups/*")
    assert schema.revision_of(connect(stored.sqlite_url(backup))) == before
    stored._opened.cache_clear()
    with pytest.raises(MootcourtError, match="newer mootcourt"):
        stored.engine()


def test_fifty_annotators_a_backup_and_a_kill_lose_nothing(
    database, command, tmp_path, monkeypatch, request
):
    """benchmarks.annotation makes the same checks on 10,000 ratings."""
    study, people = annotators.made_up_study("load", 200), annotators.add_annotators(50)
    processes = annotators.start(study, people, 2)
    saved = [processes[0].stdout.readline() for _ in range(30)]
    before_backup = list(saved)
    (tmp_path / "home/legal-terms.txt").write_text("break clause")
    assert command("backup", tmp_path / "backup.zip").code == 0
    for process in processes:
        process.kill()
    saved += [line for process in processes for line in process.stdout if line.endswith("\n")]
    assert list(annotators.faults(study, saved)) == []

    with ThreadPoolExecutor(2) as pool:
        rest = "".join(pool.map(lambda p: p.communicate()[0], annotators.start(study, people, 2)))
    assert list(annotators.faults(study, saved + rest.splitlines())) == []
    counted = study_results.findings(COMMAND_LINE, study).results.counted
    assert [len(ratings) for ratings in counted.values()] == [3] * 200

    assert "not empty" in command("restore", tmp_path / "backup.zip").err
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "restored"))
    if database == "postgresql":
        monkeypatch.setenv("MOOTCOURT_DATABASE_URL", request.getfixturevalue("new_postgres")())
    assert command("restore", tmp_path / "backup.zip").code == 0
    assert list(annotators.faults(study, before_backup)) == []
    assert (tmp_path / "restored/legal-terms.txt").read_text() == "break clause"
    assert person("new").id > max(people)
