"""A campaign's results on disk: only ever appended to, which is how it resumes."""

import contextlib
import json
import os
from collections.abc import Iterator
from pathlib import Path

from core.attacks.result import AttackResult

RESULTS = "results.jsonl"


def results_in(text: str) -> Iterator[tuple[str, AttackResult]]:
    """Each with its case's id, from JSON Lines or a single object. Raises ValueError."""
    try:
        records = [json.loads(text)]
    except ValueError:
        records = []
        for line in filter(str.strip, text.split("\n")):
            try:
                records.append(json.loads(line))
            except ValueError:
                if not line.startswith('{"id": '):  # Otherwise an interruption tore it.
                    raise
    for record in records:
        if not (isinstance(record, dict) and "error" in record):
            result = AttackResult.model_validate(record)
            yield str(record.get("id", "")), result


class ResultLog:
    def __init__(self, file: Path) -> None:
        self._file = file
        self._offsets: dict[str, int] = {}
        with file.open("a+b") as opened:
            opened.seek(0)
            line = b"\n"
            for line in opened:
                with contextlib.suppress(ValueError):  # A line that an interruption tore.
                    self._offsets[json.loads(line)["key"]] = opened.tell() - len(line)
            if not line.endswith(b"\n"):
                opened.write(b"\n")

    def __contains__(self, key: str) -> bool:
        return key in self._offsets

    def read(self, key: str) -> AttackResult:
        with self._file.open("rb") as opened:
            opened.seek(self._offsets[key])
            return AttackResult.model_validate_json(opened.readline())

    def append(self, key: str, case_id: str, result: AttackResult) -> None:
        line = json.dumps({"id": case_id, "key": key} | result.model_dump(mode="json"))
        with self._file.open("ab") as opened:
            offset = opened.tell()
            opened.write(f"{line}\n".encode())
            opened.flush()
            os.fsync(opened.fileno())
        self._offsets[key] = offset
