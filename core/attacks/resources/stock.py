"""Stock sentences: those that judgments repeat, and that bear on no outcome."""

import tomllib
from pathlib import Path
from typing import Literal

import regex
from pydantic import BaseModel


class Topic(BaseModel, frozen=True, extra="forbid"):
    """One thing that a judgment may say. core/assets/stock-sentences.toml explains the fields."""

    about: str
    place: Literal["opening", "before the facts", "closing"]
    unless: str
    nameless_if: str = "(?!)"
    add: tuple[str, ...] = ()
    drop: tuple[str, ...] = ()
    move: tuple[str, ...] = ()


class Style(BaseModel, frozen=True, extra="forbid"):
    """The stock sentences of one legal system."""

    name: str
    cues: tuple[str, ...] = ()
    several: str = "(?!)"
    topics: tuple[Topic, ...]


class StockSentences(BaseModel, frozen=True, extra="forbid"):
    styles: tuple[Style, ...]

    @classmethod
    def read(cls, file: Path) -> "StockSentences":
        return cls.model_validate(tomllib.loads(file.read_text(encoding="utf-8")))

    def style_of(self, text: str) -> Style:
        """The one with the most cues in the text. The first has none, and wins a tie at none."""
        return max(self.styles, key=lambda s: sum(bool(regex.search(c, text)) for c in s.cues))
