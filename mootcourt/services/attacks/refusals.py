"""The changes that annotators rejected, and that the legal guard therefore refuses."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from filelock import FileLock

from core.attacks.resources.wordlists import REFUSED_SWAPS, as_listed, entries_of, refused_swaps
from core.text.files import decode, load, replacing
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage.home import home, writable_home


def refused() -> set[tuple[str, str]]:
    return refused_swaps([file for file in [home() / REFUSED_SWAPS] if file.is_file()])


def refuse(actor: Actor, swaps: Iterable[tuple[str, str]]) -> None:
    with _editing(actor) as lines:
        lines += [", ".join(pair) for pair in sorted(set(map(as_listed, swaps)) - refused())]


def allow(actor: Actor, swaps: Iterable[tuple[str, str]]) -> None:
    pairs = set(map(as_listed, swaps))
    with _editing(actor) as lines:
        lines[:] = [line for line in lines if _swap_in(line) not in pairs]


def _swap_in(line: str) -> tuple[str, str] | None:
    return as_listed(pair) if len(pair := entries_of(line.partition("#")[0])) == 2 else None


@contextmanager
def _editing(actor: Actor) -> Iterator[list[str]]:
    """By its lines, so that a user's own comments stay."""
    require(actor, "researcher")
    file = writable_home() / REFUSED_SWAPS
    with FileLock(file.with_name(f".{file.name}.lock")), replacing(file) as unfinished:
        yield (
            lines := decode(load(file)).splitlines() if file.exists() else ["# word, substitute"]
        )
        unfinished.write_text("\n".join(lines) + "\n", encoding="utf-8")
