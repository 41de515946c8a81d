"""Cases to which several labels, or none, may apply. Such a case's label is a JSON list."""

import json
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress

from core.datasets.sheet import as_text, heading

_SEPARATORS = ";|\n,"
_NONE = ("none", "-", "–", "—")


def is_set(label: str | None) -> bool:
    return bool(label and label.startswith("[") and label.endswith("]"))


def as_set(names: Iterable[str]) -> str:
    return json.dumps(list(dict.fromkeys(names)), ensure_ascii=False)


def members(label: str, known: Sequence[str] = ()) -> list[str]:
    """Of a list, or of a cell such as "3; 6". A `known` label is never taken apart."""
    if is_set(label):
        with suppress(ValueError, RecursionError):
            return list(filter(None, map(as_text, json.loads(label))))
        # As Python and NumPy print one.
        if quoted := re.findall(r"""'([^']*)'|"([^"]*)\"""", label):
            return [single or double for single, double in quoted]
        label = re.sub(r"(?<=\d) +(?=\d)", ",", label[1:-1])
    if heading(label) in map(heading, known):
        return [label]
    if heading(label) in _NONE:
        return []
    separator = next((mark for mark in _SEPARATORS if mark in label), ";")
    return [name for part in label.split(separator) if (name := " ".join(part.split()))]


def are_sets(labels: Iterable[str | None]) -> bool:
    """Whether a column holds several labels a case: it has a list, or a cell made of values that
    also stand alone in it. "Allowed; costs reserved" beside "Allowed" is one label."""
    values = set(filter(None, labels))
    alone = set(map(heading, values))
    return any(
        is_set(value) or (len(parts := members(value)) > 1 and alone >= set(map(heading, parts)))
        for value in values
    )


def in_order(names: Iterable[str]) -> list[str]:
    """Numbers come first, by their value."""
    return sorted(set(names), key=lambda name: (name.zfill(20), name))
