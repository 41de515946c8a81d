"""Choosing real cases for a benchmark."""

import argparse
import random
from collections.abc import Iterable, Iterator
from pathlib import Path

from core.datasets.cases import Case
from core.datasets.corpora.echr import load_echr
from mootcourt.services.models.models import Model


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


def correctly_classified(model: Model, cases: Iterable[Case]) -> Iterator[Case]:
    """A case without a label counts as such."""
    for case in cases:
        predicted = model.classifier.score([case.document().text]).argmax()
        if case.label is None or predicted == model.card.label_index(case.label):
            yield case
