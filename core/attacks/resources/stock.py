"""Stock sentences: those that judgments repeat, and that bear on no outcome."""

import tomllib
from itertools import count
from pathlib import Path
from typing import Literal

import regex
from pydantic import BaseModel

from core.attacks.levels import Portion, is_in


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

    def only(self, portion: Portion) -> Style:
        numbers = count()
        topics = [
            topic.model_copy(
                update={
                    part: tuple(s for s in getattr(topic, part) if is_in(portion, next(numbers)))
                    for part in ("add", "drop", "move")
                }
            )
            for topic in self.topics
        ]
        return self.model_copy(update={"topics": tuple(topics)})


class StockSentences(BaseModel, frozen=True, extra="forbid"):
    styles: tuple[Style, ...]

    @classmethod
    def read(cls, file: Path, portion: Portion = "all") -> StockSentences:
        every = cls.model_validate(tomllib.loads(file.read_text(encoding="utf-8")))
        return cls(styles=tuple(style.only(portion) for style in every.styles))

    def style_of(self, text: str) -> Style:
        """The one with the most cues in the text. The first has none, and wins a tie at none."""
        return max(self.styles, key=lambda s: sum(bool(regex.search(c, text)) for c in s.cues))
