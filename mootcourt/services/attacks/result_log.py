"""A campaign's results on disk: only ever appended to, which is how it resumes."""

import contextlib
import io
import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from core.attacks.result import AttackResult
from core.errors import MootcourtError
from core.text.files import File, decode

RESULTS = "results.jsonl"


def results_in(file: File) -> Iterator[tuple[str, AttackResult]]:
    """Each with its case's id, from JSON Lines, an array or a single object."""
    text, number = decode(file), 1
    try:
        for record in _records(text):
            if not (isinstance(record, dict) and "error" in record):
                result = AttackResult.model_validate(record)
                yield str(record.get("id", "")), result
            number += 1
    except (ValueError, RecursionError) as error:
        raise MootcourtError(
            f"{file.name} is not a file of attack results, or its record {number} is damaged."
        ) from error


def _records(text: str) -> Iterator[Any]:
    with contextlib.suppress(ValueError):
        whole = json.loads(text)
        yield from whole if isinstance(whole, list) else [whole]
        return
    for line in filter(None, map(str.strip, io.StringIO(text, newline=None))):
        try:
            yield json.loads(line)
        except json.JSONDecodeError as error:
            # Only a line that an interruption cut short is passed over: its case was done again.
            is_cut = error.pos == len(line) or error.msg.startswith("Unterminated")
            if not line.startswith('{"id": ') or (line.endswith(("}", "},")) and not is_cut):
                raise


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
