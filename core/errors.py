"""Failures that a user can act on."""

from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

Settings = TypeVar("Settings", bound=BaseModel)


class MootcourtError(Exception):
    """Its message is one plain sentence, shown as it is. It never quotes a case."""


def build(
    settings: type[Settings], values: Mapping[str, Any], label: Callable[[str], str]
) -> Settings:
    """Settings from what a user gave. A refusal names the field by its `label`."""
    try:
        return settings.model_validate(dict(values))
    except ValidationError as error:
        problem = error.errors()[0]
        field = "".join(f"{label(str(part))}: " for part in problem["loc"][:1])
        cause = problem["msg"].removeprefix("Value error, ")
        raise MootcourtError(f"{field}{cause[:1].upper()}{cause[1:]}.") from error
