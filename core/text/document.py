"""A case's text, checked once, and its words."""

from dataclasses import dataclass
from functools import cached_property

import regex

from core.errors import MootcourtError
from core.text.edits import Span

MAX_WORDS = 500_000
MAX_CHARACTERS = 10_000_000

# Apostrophes and hyphens, at a line's end too, join a word; so do the marks inside a number.
WORD = regex.compile(
    r"""[\p{L}\p{N}]
    (?: [\p{L}\p{N}\p{M}]++
      | (?: ['’ʼ`´\u200b-\u200d\u2060] | [-‐‑\xad] (?:[^\S\n]*\n[^\S\n]*(?=\p{L}))? ) [\p{L}\p{N}]
      | (?<=\d) [.,/:] \d
    )*+""",
    regex.VERBOSE,
)


@dataclass(frozen=True)
class Document:
    """A text with at least one word and no more than the limit."""

    text: str

    def __post_init__(self) -> None:
        if len(self.text) > MAX_CHARACTERS:
            raise MootcourtError(
                f"The text is beyond the limit of {MAX_WORDS:,} words "
                f"or {MAX_CHARACTERS:,} characters."
            )
        if len(self.text) > MAX_WORDS and len(self.text.split(maxsplit=MAX_WORDS)) > MAX_WORDS:
            raise MootcourtError(f"The text is beyond the limit of {MAX_WORDS:,} words.")
        if not self.text or self.text.isspace():
            raise MootcourtError("The text is empty.")
        if not regex.search(r"\p{L}", self.text):
            raise MootcourtError("The text has no words, only numbers or symbols.")
        if regex.search(r"\p{Cs}", self.text):
            raise MootcourtError("The text has a broken character (half of a surrogate pair).")

    @cached_property
    def words(self) -> list[Span]:
        return [Span(*match.span()) for match in WORD.finditer(self.text)]

    def __getitem__(self, span: Span) -> str:
        return self.text[span.start : span.end]
