"""The rows of a published corpus that comes as one table or several."""

import re
from collections.abc import Iterator
from pathlib import Path

from core.datasets.sheet import TABLE_SUFFIXES, Row, read_rows
from core.datasets.table import split_of
from core.errors import MootcourtError
from core.text.archives import members_of

# The hub names a split in its file: "validation-00000-of-00001.parquet", "multi_train.jsonl".
_SPLIT = re.compile(r"(?:(?:multi|single|ca)_)?(?:train|validation|dev|test|expert)(?![a-z])")


def published_rows(path: Path, column: str = "text") -> Iterator[tuple[Row, str | None]]:
    """Each row of every table in a file, folder or archive, with the split in its file's name."""
    with members_of(path) as members:
        tables = [member for member in members if member.name.lower().endswith(TABLE_SUFFIXES)]
        if not tables:
            raise MootcourtError(f"{path.name} holds no JSON Lines, Parquet or CSV table.")
        for table in tables:
            *_, split = "", *_SPLIT.findall(table.name.lower())
            for row in read_rows(table.load(), column):
                yield row, split_of(split) or None
