"""How often the guarded attack flips real cases, with how many changes, and in what time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median
from typing import get_args

from benchmarks.support.cases import corpus_parser, correctly_classified, shuffled
from benchmarks.support.peer import cold
from core.attacks.levels import GuardedLevel
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case
from core.datasets.corpora.registry import find_corpus
from core.text.document import Document
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models

SHORTEST, LONGEST = 500, 1700


def attack_each(
    model: models.Model, cases: Iterable[Case], settings: AttackSettings
) -> Iterator[tuple[Case, AttackResult]]:
    """Each case is new to the chunk cache."""
    attacks.attack(model, Document("The first attack pays for loading its lists."), settings)
    for case in cases:
        fresh = replace(model, classifier=cold(model.classifier))
        yield case, attacks.attack(fresh, case.document(), settings, case.label)


def cases_of(corpus: str, path: Path, split: str) -> Iterator[Case]:
    """Few opinions of the Supreme Court are so short, so its longer ones are cut to length."""
    cases = [case for case in find_corpus(corpus).load(path) if case.split == split]
    if corpus == "echr":
        return shuffled(cases, SHORTEST, LONGEST)
    return map(_cut, shuffled(cases, SHORTEST, 10**6))


def _cut(case: Case) -> Case:
    document = Document(case.text)
    limit = document.words[:LONGEST][-1].end + 1
    return replace(case, text=case.text[: max(e for _, e in document.sentences if e <= limit)])


def describe(results: Sequence[AttackResult]) -> str:
    flips = [result for result in results if result.status == "flipped"]
    held = [result.seconds for result in results if result.status != "flipped"]
    line = f"{len(flips)} of {len(results)} flipped"
    if flips:
        changes, seconds = median(len(f.changes) for f in flips), median(f.seconds for f in flips)
        line += f", in a median of {changes:g} changes and {seconds:.1f} s"
    return line + (
        f"; held in a median of {median(held):.1f} s, at most {max(held):.1f}" if held else ""
    )


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--scotus", type=Path, help="the SCOTUS corpus, to attack scotus too")
    parser.add_argument("--models", default="echr,echr-robust,echr-linear")
    parser.add_argument("--split", default="test")
    parser.add_argument("--cases", type=int, default=100)
    given = parser.parse_args()
    victims = [(name, "echr", given.echr) for name in filter(None, given.models.split(","))]
    for name, corpus, path in victims + [("scotus", "scotus", given.scotus)] * bool(given.scotus):
        model = models.load(name)
        right = correctly_classified(model, cases_of(corpus, path, given.split))
        cases = list(islice(right, given.cases))
        for level in reversed(get_args(GuardedLevel)):
            results = [r for _, r in attack_each(model, cases, AttackSettings(changes=level))]
            print(f"{name}, {level}: {describe(results)}", flush=True)
            by_label = defaultdict(list)
            for result in results:
                by_label[result.before.label_name].append(result)
            for label, own in sorted(by_label.items()):
                print(f"    {label}: {describe(own)}", flush=True)


if __name__ == "__main__":
    main()
