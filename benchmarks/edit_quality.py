"""Whether a reader would accept the edits: draw a blind sheet, then score its labels.

docs/rubric.md says how to label. The sheet quotes the corpus, so it stays out of the project.
"""

import argparse
import json
import random
from dataclasses import replace
from itertools import islice
from pathlib import Path
from statistics import median
from typing import Any

from benchmarks.cases import echr_cases
from benchmarks.peer import cold
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case
from core.judgment.metrics import share_interval
from core.progress import ignore_progress
from mootcourt.services import attacks, models
from mootcourt.services.wording import context

_EDITS = 200
_WHOLE_EXAMPLES = 8


def run(model: models.Model, cases: list[Case], settings: AttackSettings) -> list[AttackResult]:
    attacks.prepare(model, settings, ignore_progress)
    results = [
        attacks.attack(replace(model, classifier=cold(model.classifier)), case.document(), settings)
        for case in cases
    ]
    print(
        f"{settings.recipe}, guard {'on' if settings.resolve().model_dump()['guard'] else 'off'}: "
        f"{sum(result.status == 'flipped' for result in results)} of {len(cases)} flipped, "
        f"median {median(result.seconds for result in results):.1f} s",
        flush=True,
    )
    return results


def draw(echr: Path, folder: Path, guided_cases: int, textfooler_cases: int, skip: int) -> None:
    """Write sheet.txt for the labeller, and key.json, which the labeller must not see."""
    model, chance = models.load(models.DEFAULT_MODEL), random.Random(0)
    wanted = max(guided_cases, textfooler_cases)
    cases = list(islice(echr_cases(echr, "test", 250, 600), skip, skip + wanted))
    items: list[dict[str, Any]] = []
    run(model, cases[:guided_cases], AttackSettings(guard=False))
    for recipe, count in {"guided": guided_cases, "textfooler": textfooler_cases}.items():
        results, edits = run(model, cases[:count], AttackSettings(recipe=recipe)), []
        for case, result in zip(cases, results, strict=False):
            for edit in result.edits:
                before, after = context(case.text, edit.start, edit.end, 130)
                line = " ".join(f"{before}[[{edit.original} => {edit.replacement}]]{after}".split())
                edits.append({"recipe": recipe, "case": case.id, "start": edit.start, "line": line})
        edited = list(dict.fromkeys(edit["case"] for edit in edits))
        whole = chance.sample(edited, min(_WHOLE_EXAMPLES, len(edited)))
        drawn = chance.sample(edits, min(_EDITS, len(edits)))
        for item in edits:
            if item in drawn or item["case"] in whole:
                items.append(item | {"drawn": item in drawn, "whole": item["case"] in whole})
    chance.shuffle(items)
    folder.mkdir(parents=True, exist_ok=True)
    sheet = "".join(f"{number}. {item.pop('line')}\n" for number, item in enumerate(items))
    (folder / "sheet.txt").write_text(sheet, encoding="utf-8")
    (folder / "key.json").write_text(json.dumps(items))


def score(folder: Path) -> None:
    """labels.txt has a line an item: its number, then ok or any of protected, grammar, meaning."""
    items = json.loads((folder / "key.json").read_text())
    for line in (folder / "labels.txt").read_text().splitlines():
        number, *faults = line.split()
        items[int(number)]["faults"] = set(faults) - {"ok"}
    for recipe in ("guided", "textfooler"):
        own = [item for item in items if item["recipe"] == recipe]
        drawn = [item["faults"] for item in own if item["drawn"]]
        valid = sum(not faults & {"grammar", "meaning"} for faults in drawn)
        examples = {item["case"] for item in own if item["whole"]}
        spoiled = {item["case"] for item in own if item["whole"] and item["faults"]}
        low, high = share_interval(valid, len(drawn))
        protected = sum("protected" in faults for faults in drawn)
        print(
            f"{recipe}: {valid} of {len(drawn)} edits are grammatical and keep the meaning "
            f"({low:.1%} to {high:.1%}); {protected} touch a protected class; "
            f"{len(examples - spoiled)} of {len(examples)} examples have no fault"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--draw", type=Path, metavar="ECHR", help="draw a sheet from this corpus")
    parser.add_argument(
        "--cases", type=int, nargs=2, default=[30, 12], metavar=("GUIDED", "TEXTFOOLER")
    )
    parser.add_argument(
        "--skip",
        type=int,
        default=60,
        help="pass over the cases that the word lists were mended on",
    )
    given = parser.parse_args()
    if given.draw:
        guided_cases, textfooler_cases = given.cases
        draw(given.draw, given.folder, guided_cases, textfooler_cases, given.skip)
    else:
        score(given.folder)


if __name__ == "__main__":
    main()
