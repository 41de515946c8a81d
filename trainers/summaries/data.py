"""Documents with reference summaries, checked and split for training."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from core.datasets.cases import SPLITS, Case, letters_digest
from core.datasets.splits import split_summaries
from core.errors import MootcourtError
from core.summaries.extract_rouge import ExtractRouge
from core.summaries.source import Source

_DEV_SHARE = 0.1


@dataclass(frozen=True)
class Pair:
    """Sentences are found when first needed, and then kept for every training on it."""

    case: Case

    @cached_property
    def source(self) -> Source:
        return Source.of(self.case.document())

    @cached_property
    def reference(self) -> Source:
        return Source.of_reference(self.case.summary)

    @cached_property
    def rouge(self) -> ExtractRouge:
        return ExtractRouge(self.source.lines, self.reference.lines)


@dataclass(frozen=True)
class Pairs:
    train: list[Pair]
    dev: list[Pair]
    test: list[Pair]

    @cached_property
    def sha256(self) -> str:
        digest = hashlib.sha256()
        for name, split in [("train", self.train), ("dev", self.dev)]:
            for pair in split:
                digest.update(repr((name, pair.case.text, pair.case.summary)).encode())
        return digest.hexdigest()


def divide(cases: Sequence[Case], held_out: int, max_cases: int | None) -> Pairs:
    """Which documents are held out depends on the texts alone, so every command agrees on it."""
    for case in cases:
        try:
            case.document()
            Source.check_reference(case.summary)
            case.check_split()
        except MootcourtError as error:
            raise MootcourtError(f"Case {case.id} cannot be trained on. {error}") from error
    ordered = sorted(cases, key=lambda case: letters_digest(case.text))
    train = [case for case in ordered if case.split in (None, "train")]
    # A copy of a held-out document, or of its summary, would undo the holding out.
    out, digests = train[:held_out], {d for case in train[:held_out] for d in case.digests}
    train = [case for case in train if digests.isdisjoint(case.digests)]
    if not any(case.split == "dev" for case in cases):
        train = split_summaries(train, _DEV_SHARE, 0)
    placed = [*train, *(replace(case, split="test") for case in out)]
    placed += [case for case in ordered if case.split in ("dev", "test")]
    pairs = Pairs(
        *(
            [Pair(case) for case in placed if (case.split or "train") == split][:max_cases]
            for split in SPLITS
        )
    )
    if not (pairs.train and pairs.dev):
        raise MootcourtError(f"{len(train)} documents are too few to train on and choose by.")
    return pairs
