"""Values by key in a SQLite file, so that no later run computes them, or pays for them, again."""

import sqlite3
from collections.abc import Iterable, Sequence
from pathlib import Path

_KEYS_A_QUERY = 900


class DiskCache[Stored: (bytes, str)]:
    """For one thread. It has no write-ahead log, which a shared home folder could not hold."""

    def __init__(self, file: Path, table: str) -> None:
        file.parent.mkdir(parents=True, exist_ok=True)
        self._table, self._disk = table, sqlite3.connect(file, timeout=60)
        self._disk.execute("PRAGMA synchronous = NORMAL")
        self._disk.execute(f"CREATE TABLE IF NOT EXISTS {table} (key BLOB PRIMARY KEY, data)")

    def find(self, keys: Sequence[bytes]) -> dict[bytes, Stored]:
        found: dict[bytes, Stored] = {}
        for first in range(0, len(keys), _KEYS_A_QUERY):
            some = keys[first : first + _KEYS_A_QUERY]
            query = f"SELECT * FROM {self._table} WHERE key IN ({','.join('?' * len(some))})"
            found |= dict(self._disk.execute(query, some))
        return found

    def add(self, entries: Iterable[tuple[bytes, Stored]]) -> None:
        with self._disk:
            self._disk.executemany(f"INSERT OR IGNORE INTO {self._table} VALUES (?, ?)", entries)

    def erase(self) -> None:
        """So that nothing of it can be read from the file."""
        self._disk.executescript(f"PRAGMA secure_delete = ON; DELETE FROM {self._table}; VACUUM")

    def close(self) -> None:
        self._disk.close()
