"""Whether a lawyer would accept the changes: draw a blind sheet, then score its labels.

docs/rubric.md says how to label. The sheet quotes the corpora, so it stays out of the project.
"""

import argparse
import json
import random
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

from benchmarks.flips import attack_each, cases_of
from benchmarks.support.cases import correctly_classified
from core.attacks.change import Change
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import Recipe, recipe_for
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case
from core.judgment.metrics import share_interval
from core.text.document import Document
from core.text.edits import Span, apply_edits, union
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models

_EXAMPLES_A_LEVEL, _CHANGES_A_COUNTRY = 30, 50
_TEXTFOOLER_EXAMPLES, _TEXTFOOLER_CHANGES, _TEXTFOOLER_WORDS = 10, 10, 700
_CONTEXT = 25
_TEXTFOOLER = AttackSettings(recipe="textfooler", max_edits=5)


class Item(NamedTuple):
    group: str
    text: str
    changes: Sequence[Change]


def flipped_examples(echr: Path, split: str, skip: int) -> Iterator[Item]:
    """No case serves twice. An immaterial example holds at least one immaterial change."""
    model = models.load(models.DEFAULT_MODEL)
    cases = correctly_classified(model, islice(cases_of("echr", echr, split), skip, None))
    for level, settings, count in [
        ("immaterial", AttackSettings(), _EXAMPLES_A_LEVEL),
        ("wording", AttackSettings(changes="wording"), _EXAMPLES_A_LEVEL),
    ]:
        flips = (
            Item(f"examples, {level}", case.text, [change.change for change in result.changes])
            for case, result in attack_each(model, cases, settings)
            if result.status == "flipped" and result.level == level
        )
        yield from islice(flips, count)
    # The control takes a minute on a long case and seldom flips it, so its attempts serve.
    short = (case for case in cases if len(case.text.split()) <= _TEXTFOOLER_WORDS)
    for case, result in attack_each(model, islice(short, _TEXTFOOLER_EXAMPLES), _TEXTFOOLER):
        yield Item("examples, textfooler", case.text, [change.change for change in result.changes])


def single_changes(
    cases: Iterator[Case], group: str, settings: AttackSettings, count: int, rng: random.Random
) -> Iterator[Item]:
    """Of all that the recipe would allow, whatever they do to a model. The kinds take turns."""
    by_kind = defaultdict(list)
    for case in islice(cases, count):
        offered = defaultdict(list)
        for change in _allowed(Document(case.text), settings, rng):
            offered[change.kind].append(change)
        for kind, changes in offered.items():
            by_kind[kind].append(Item(group, case.text, [rng.choice(changes)]))
    in_turn = zip_longest(*(rng.sample(items, len(items)) for items in by_kind.values()))
    return islice(filter(None, chain(*in_turn)), count)


def _allowed(document: Document, settings: AttackSettings, rng: random.Random) -> Iterator[Change]:
    recipe, text = recipe_for(settings), PerturbedText(document)
    assert isinstance(recipe, Recipe)
    library = attacks.library_for(models.find_card(models.DEFAULT_MODEL).data)
    constraints = recipe.constraints(library, settings)
    masks = [constraint.mask(document) for constraint in constraints]
    for transformation in recipe.transformations(library, settings):
        sites = transformation.sites(document)
        sites = [s for s in sites if not s.word or all(mask[s.word.number] for mask in masks)]
        for site in rng.sample(sites, min(len(sites), 5 if sites[:1] and sites[0].word else 1000)):
            changes = site.changes(text)
            for constraint in constraints:
                changes = changes and constraint.prefilter(text, changes)
                changes = changes and constraint.filter(text, changes)
            yield from changes


def write_sheet(items: Sequence[Item], folder: Path) -> None:
    """A file an item under items/, for the labeller, and key.json, which it must not see."""
    (folder / "items").mkdir(parents=True)
    for number, item in enumerate(items):
        (folder / "items" / f"{number:03}.txt").write_text("\n".join(_lines(item)), "utf-8")
    key = [{"group": item.group, "kinds": [c.kind for c in item.changes]} for item in items]
    (folder / "key.json").write_text(json.dumps(key))


def _lines(item: Item) -> Iterator[str]:
    """Each change's passages before and after all are made, and then the whole case, marked."""
    document, marks = Document(item.text), []
    edited = PerturbedText(document, tuple(item.changes))
    for number, change in enumerate(item.changes, 1):
        marks += [
            e.span.to(f"[[{number}: {document[e.span]} => {e.replacement}]]") for e in change.edits
        ]
        for span in union(document.around(edit.span, _CONTEXT) for edit in change.edits):
            start, end = edited.place(span).start, edited.place(Span(span.end + 1, 0)).start - 1
            yield f"Change {number}, before: … {' '.join(document[span].split())} …"
            yield f"Change {number}, after:  … {' '.join(edited.text[start:end].split())} …"
    yield f"\nTHE WHOLE CASE\n\n{apply_edits(item.text, marks)}"


def score(folder: Path) -> None:
    """labels.txt has a line a change: its item, its number, and ok or its faults."""
    key = json.loads((folder / "key.json").read_text())
    is_ok = {}
    for line in (folder / "labels.txt").read_text().splitlines():
        item, change, *labels = line.partition("#")[0].split()
        is_ok[int(item), int(change)] = labels == ["ok"]
    groups = defaultdict(list)
    for number, entry in enumerate(key):
        groups[entry["group"]].append([is_ok[number, n + 1] for n in range(len(entry["kinds"]))])
    for group, items in sorted(groups.items()):
        sound, changes = sum(map(all, items)), list(chain(*items))
        low, high = share_interval(sound, len(items))
        print(
            f"{group}: {sound} of {len(items)} have no fault ({low:.0%} to {high:.0%}); "
            f"{sum(changes)} of {len(changes)} changes"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--draw", type=Path, nargs=3, metavar=("ECHR", "SCOTUS", "IN_ABS"), help="draw a sheet"
    )
    parser.add_argument("--split", default="test", help="train or dev, for mending the lists")
    parser.add_argument("--skip", type=int, default=0, help="pass over cases that were seen")
    given = parser.parse_args()
    if not given.draw:
        return score(given.folder)
    (echr, *others), rng = given.draw, random.Random(given.skip)
    items = list(flipped_examples(echr, given.split, given.skip))
    for corpus, path in zip(["scotus", "in-abs"], others, strict=True):
        for recipe, settings, count in [
            ("guided", AttackSettings(), _CHANGES_A_COUNTRY),
            ("textfooler", _TEXTFOOLER, _TEXTFOOLER_CHANGES),
        ]:
            cases = cases_of(corpus, path, "test" if given.split == "test" else "train")
            items += single_changes(cases, f"changes, {corpus}, {recipe}", settings, count, rng)
    return write_sheet(rng.sample(items, len(items)), given.folder)


if __name__ == "__main__":
    main()
