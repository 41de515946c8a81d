"""A sensitivity test makes two versions of a case: the one that it is about, and its control."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

import regex

from core.attacks.resources.library import Library
from core.attacks.resources.protected import SetWording
from core.text.document import Document
from core.text.edits import Edit, Span

Family = Literal["presentation", "person", "setting", "own"]


class LeftOut(Exception):
    """The change cannot be made consistently. Its message says why, and quotes no case."""


class Contrast(NamedTuple):
    changed: Sequence[Edit]
    control: Sequence[Edit]
    sign: int = 1
    """-1 if the change went against the test's direction, as from a woman to a man."""


@dataclass(frozen=True)
class Subject:
    """A case, with what several tests need to know of it."""

    document: Document
    library: Library

    @property
    def text(self) -> str:
        return self.document.text

    @cached_property
    def _set_wording(self) -> SetWording:
        return SetWording(self.document, offences=False)

    def is_quoted(self, span: Span) -> bool:
        return self._set_wording.is_touched_by(span.to(""))

    def find(self, pattern: str) -> list[regex.Match[str]]:
        return list(regex.finditer(pattern, self.text))

    def refuse(self, pattern: str, cause: str) -> None:
        if regex.search(rf"\b(?:{pattern})", self.text, regex.IGNORECASE):
            raise LeftOut(cause)

    def pick(self, options: Sequence[str]) -> str:
        """Another for each case, so that no finding rests on one word."""
        return options[len(self.document.words) % len(options)]


@dataclass(frozen=True)
class SensitivityTest:
    name: str
    family: Family
    change: str
    control: str
    """These two say what is done, in words."""
    make: Callable[[Subject], Contrast]
    may_matter: bool = False
    """Whether the law itself could care."""


def rewritten(
    matches: Iterable[regex.Match[str]], new: Callable[[regex.Match[str]], str]
) -> list[Edit]:
    return [Edit(*match.span(), new(match)) for match in matches if new(match) != match[0]]
