"""Choosing real cases for a benchmark."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

from core.datasets.cases import Case
from core.datasets.echr import load_echr


def corpus_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("echr", type=Path, help="the ECHR corpus: an archive or a folder")
    return parser


def shuffled(cases: list[Case], shortest: int, longest: int) -> Iterator[Case]:
    """The cases of a length in words, in a fixed random order."""
    order = random.Random(0).sample(cases, len(cases))
    return (case for case in order if shortest <= len(case.text.split()) <= longest)


def echr_cases(path: Path, split: str, shortest: int, longest: int) -> Iterator[Case]:
    return shuffled([case for case in load_echr(path) if case.split == split], shortest, longest)
