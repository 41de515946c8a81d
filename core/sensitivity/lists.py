"""The names, kin, spellings and States that the tests draw on."""

import tomllib
from functools import cache

from pydantic import BaseModel

from core.assets import ASSETS


class Names(BaseModel, frozen=True):
    male: list[str]
    female: list[str]
    family: list[str]


class People(BaseModel, frozen=True):
    persons: str
    kin: list[tuple[str, str]]
    names: dict[str, Names]
    american: dict[str, str]
    states: dict[str, list[str]]

    @property
    def reference(self) -> Names:
        return next(iter(self.names.values()))


@cache
def people() -> People:
    return People.model_validate(
        tomllib.loads((ASSETS / "people.toml").read_text(encoding="utf-8"))
    )
