"""The public corpora that mootcourt reads in their official forms."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from core.datasets import echr
from core.datasets.cases import Case, DataNotes
from core.errors import MootcourtError


@dataclass(frozen=True)
class Corpus:
    load: Callable[[Path], list[Case]]
    labels: tuple[str, ...]
    notes: DataNotes


CORPORA = {"echr": Corpus(echr.load_echr, echr.LABELS, echr.NOTES)}


def find_corpus(name: str) -> Corpus:
    if name.lower() not in CORPORA:
        raise MootcourtError(f"There is no corpus “{name}”; choose from: {', '.join(CORPORA)}.")
    return CORPORA[name.lower()]
