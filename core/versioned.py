"""A stored JSON file that says which version of its format it has."""

import json
from pathlib import Path
from typing import Self

from pydantic import BaseModel

from core.errors import MootcourtError
from core.text.files import replacing


class Versioned(BaseModel, frozen=True):
    """Each field that ends in `_version` has, as its default, the newest that can be read."""

    format_version: int = 1

    @classmethod
    def read(cls, file: Path, kind: str) -> Self:
        owner = f"The {kind} {file.parent.name}"
        try:
            fields = json.loads(file.read_bytes())
            for name, field in cls.model_fields.items():
                if name.endswith("_version") and fields[name] > field.default:
                    raise MootcourtError(f"{owner} needs a newer mootcourt.")
            return cls.model_validate(fields)
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise MootcourtError(f"{owner} has no readable {file.name}.") from error

    def write(self, file: Path) -> None:
        with replacing(file) as unfinished:
            unfinished.write_text(self.model_dump_json(indent=2) + "\n", encoding="utf-8")
