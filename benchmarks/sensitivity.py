"""The sensitivity tests' coverage and speed, and a blind sheet for judging their changes."""

import argparse
import random
import time
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice, zip_longest
from pathlib import Path

from benchmarks.change_quality import Item, write_sheet
from benchmarks.support.cases import shuffled
from benchmarks.support.peer import cold
from core.attacks.change import Change
from core.datasets.cases import Case, DataNotes, in_split
from core.datasets.corpora.registry import find_corpus
from core.progress import ignore_progress
from core.sensitivity.battery import WhatIf, chosen_tests, contrasts_for
from core.sensitivity.contrast import Contrast
from core.sensitivity.settings import SensitivitySettings
from core.text.edits import apply_edits
from mootcourt.services.attacks.attacks import library_for
from mootcourt.services.models import models
from mootcourt.services.reports import sensitivity

_TESTS = chosen_tests(SensitivitySettings())
_ITEMS, _LONGEST_ITEM = 60, 1200


def changed(cases: Sequence[Case]) -> dict[str, list[Item]]:
    """By test, each case to which it applies."""
    library, found = library_for(DataNotes(name="")), {test.name: list[Item]() for test in _TESTS}
    for case in cases:
        for test, made in zip(_TESTS, contrasts_for(case.document(), library, _TESTS), strict=True):
            if isinstance(made, Contrast):
                change = Change(tuple(made.changed), test.name, "unguarded")
                found[test.name].append(Item(test.name.partition(":")[0], case.text, [change]))
    return found


def draw(by_test: dict[str, list[Item]], folder: Path) -> None:
    """The kinds of test take turns, among cases that are short enough to be read whole."""
    rng, by_kind = random.Random(0), dict[str, list[Item]]()
    for item in chain(*by_test.values()):
        if len(item.text.split()) <= _LONGEST_ITEM:
            by_kind.setdefault(item.group, []).append(item)
    in_turn = zip_longest(*(rng.sample(items, len(items)) for items in by_kind.values()))
    items = list(islice(filter(None, chain(*in_turn)), _ITEMS))
    write_sheet(rng.sample(items, len(items)), folder)


def speed(cases: Sequence[Case]) -> None:
    model, ours, afresh = models.load(models.DEFAULT_MODEL), list[float](), 0.0
    sensitivity.on_a_case(model, cases[0].document(), _TESTS, ignore_progress)
    for case in cases[1:]:
        started, fresh = time.perf_counter(), replace(model, classifier=cold(model.classifier))
        row = sensitivity.on_a_case(fresh, case.document(), _TESTS, ignore_progress)
        ours.append(time.perf_counter() - started)
        sides = (
            edits for w in row if isinstance(w, WhatIf) for edits in (w.edits, w.control_edits)
        )
        texts, started = (
            [apply_edits(case.text, edits) for edits in [(), *filter(None, sides)]],
            time.perf_counter(),
        )
        for text in texts:
            cold(model.classifier, cached=False).score([text])
        afresh += time.perf_counter() - started
    print(f"{len(ours)} cases: {sum(ours):.1f} s, at most {max(ours):.1f} s for one")
    print(f"Each variant afresh: {afresh:.1f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpus", choices=["echr", "scotus", "in-abs"])
    parser.add_argument("path", type=Path)
    parser.add_argument("--split", default="test")
    parser.add_argument("--cases", type=int, default=300)
    parser.add_argument(
        "--draw", type=Path, help="a folder for the sheet, which change_quality scores"
    )
    parser.add_argument("--speed", action="store_true", help="on cases of 1,000 to 2,000 words")
    given = parser.parse_args()
    every = in_split(find_corpus(given.corpus).load(given.path), given.split)
    cases = list(
        islice(shuffled(every, *((1000, 2000) if given.speed else (1, 10**6))), given.cases)
    )
    if given.speed:
        return speed(cases)
    for name, items in (by_test := changed(cases)).items():
        print(f"{name}: {len(items)} of {len(cases)}")
    return draw(by_test, given.draw) if given.draw else None


if __name__ == "__main__":
    main()
