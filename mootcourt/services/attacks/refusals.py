"""Adding changes that annotators rejected to the legal guard."""

from collections.abc import Iterable

from filelock import FileLock

from core.attacks.resources.wordlists import REFUSED_SWAPS, as_listed, refused_swaps
from core.text.files import decode, load, replacing
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage.home import home, writable_home


def refused() -> set[tuple[str, str]]:
    return refused_swaps([file for file in [home() / REFUSED_SWAPS] if file.is_file()])


def refuse(actor: Actor, swaps: Iterable[tuple[str, str]]) -> None:
    require(actor, "researcher")
    pairs = set(map(as_listed, swaps))
    file = writable_home() / REFUSED_SWAPS
    with FileLock(file.with_name(f".{file.name}.lock")), replacing(file) as unfinished:
        lines = decode(load(file)).splitlines() if file.exists() else ["# word, substitute"]
        lines += [", ".join(pair) for pair in sorted(pairs - refused())]
        unfinished.write_text("\n".join(lines) + "\n", encoding="utf-8")
