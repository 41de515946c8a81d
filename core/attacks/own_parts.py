"""A user's own transformations and constraints, as plain Python functions."""

import hashlib
import inspect
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from core.attacks.change import Change
from core.attacks.constraints.base import Constraint
from core.attacks.perturbed import PerturbedText
from core.attacks.transformations.base import Transformation
from core.errors import MootcourtError
from core.text.document import Document
from core.text.edits import Edit, apply_edits

RECIPE = "recipe"
"""Among a user's transformations, it stands for the recipe's."""


@dataclass(frozen=True)
class OwnParts:
    transformations: Sequence[Any] = (RECIPE,)
    constraints: Sequence[Any] = ()

    def __post_init__(self) -> None:
        for part in self._own:
            if not (callable(part) or isinstance(part, Transformation | Constraint)):
                raise MootcourtError("A transformation or a constraint is a function.")

    @property
    def _own(self) -> list[Any]:
        return [part for part in self.transformations if part != RECIPE] + list(self.constraints)

    @property
    def keeps_the_recipes(self) -> bool:
        return RECIPE in self.transformations

    def described(self) -> list[str]:
        """For a result's provenance: each one's name, and a digest of its source."""
        return list(map(_described, self._own))

    def own_transformations(self) -> list[Transformation]:
        own = (part for part in self.transformations if part != RECIPE)
        return [part if isinstance(part, Transformation) else _Changes(part) for part in own]

    def own_constraints(self) -> list[Constraint]:
        return [part if isinstance(part, Constraint) else _Test(part) for part in self.constraints]


@dataclass
class _Changes(Transformation):
    function: Callable[[str], Iterable[Any]]
    """Gives each change as (start, end, replacement), or as a list of those."""

    def changes(self, document: Document) -> Iterator[Change]:
        for found in self.function(document.text):
            try:
                parts = found if isinstance(found[0], list | tuple) else [found]
                edits = tuple(sorted(Edit(int(start), int(end), new) for start, end, new in parts))
                is_a_change = apply_edits(document.text, edits) != document.text
            except (LookupError, TypeError, ValueError) as error:
                raise MootcourtError(
                    f"{_name(self.function)} must give (start, end, replacement) within the text, "
                    "or a list of those that do not overlap."
                ) from error
            if is_a_change and not any(
                a.start < b.end and b.start < a.end for a in edits for b in document.hidden
            ):
                yield Change(edits, _name(self.function), "unguarded")


@dataclass
class _Test(Constraint):
    function: Callable[[str, str], object]
    """Takes the original text and a changed one, and says whether that is allowed."""

    def filter(self, text: PerturbedText, changes: list[Change]) -> list[Change]:
        original = text.document.text
        return [c for c in changes if self.function(original, text.with_changes([c]).text)]


def _name(part: object) -> str:
    return getattr(part, "__name__", type(part).__name__)


def _described(part: Any) -> str:
    with suppress(OSError, TypeError):
        source = inspect.getsource(part if inspect.isroutine(part) else type(part))
        return f"{_name(part)} ({hashlib.sha256(source.encode()).hexdigest()[:16]})"
    return _name(part)
