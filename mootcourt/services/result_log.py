"""A campaign's results on disk: only ever appended to, which is how it resumes."""

import contextlib
import json
import os
from pathlib import Path

from core.attacks.result import AttackResult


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
