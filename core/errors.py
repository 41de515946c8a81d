"""Failures that a user can act on."""

import errno
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from pydantic import BaseModel, ValidationError


class MootcourtError(Exception):
    """Its message is one plain sentence, shown as it is. It never quotes a case."""


class ModelUnreachable(Exception):
    """No case can be answered for now. Unlike a bad case, it ends a whole run."""


def build[Settings: BaseModel](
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


@contextmanager
def explaining() -> Iterator[None]:
    """A failure of the machine, such as a full disk, comes out as a `MootcourtError`."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, MootcourtError) and (cause := machine_failure(error)):
            raise MootcourtError(cause) from error
        raise


def machine_failure(error: BaseException) -> str | None:
    """PyTorch, safetensors and SQLite each have their own way to say these things."""
    if isinstance(error, ModelUnreachable):
        return str(error)
    cause: BaseException | None = error
    while cause:
        words = "" if isinstance(cause, MootcourtError) else str(cause).lower()
        is_full = getattr(cause, "errno", None) in (errno.ENOSPC, errno.EDQUOT)
        if is_full or "no space left" in words or "disk is full" in words:
            return "The disk is full. Free some space, then try again."
        if isinstance(cause, MemoryError) or "out of memory" in words or "allocate memory" in words:
            return "It ran out of memory. Try a smaller encoder, smaller batches or fewer chunks."
        cause = cause.__cause__
    if not isinstance(error, OSError):
        return None
    place = error.filename or "A file"
    if error.errno == errno.EROFS:
        return f"{place} cannot be written, because its disk is read-only."
    return f"{place} cannot be used: {error.strerror}." if error.strerror else str(error)
