"""mootcourt beside TextAttack, in one run: the same model, synonyms, limit and float32 weights."""

import argparse
import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path

from benchmarks.support.cases import correctly_classified, shuffled
from benchmarks.support.peer import greedy_recipe, import_textattack, our_attack, peer_attack
from core.attacks.recipes import Recipe, Synonyms, recipe_for
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import in_split
from core.datasets.table import read_cases
from core.text.document import Document
from core.text.files import load
from mootcourt.services.models import models


def totals(results: Sequence[dict[str, AttackResult]]) -> dict[str, float]:
    def seconds(side: str) -> float:
        return round(sum(row[side].seconds for row in results), 2)

    def flips(side: str) -> int:
        return sum(row[side].status == "flipped" for row in results)

    both = [row for row in results if row["guided"].status == row["peer"].status == "flipped"]
    figures = {
        "cases": len(results),
        "speedup": round(seconds("peer") / seconds("guided"), 1),
        "flipped": flips("guided"),
        "peer_flipped": flips("peer"),
        "edits_where_both_flip": sum(len(row["guided"].edits) for row in both),
        "peer_edits_where_both_flip": sum(len(row["peer"].edits) for row in both),
        "seconds": seconds("guided"),
        "peer_seconds": seconds("peer"),
    }
    if "greedy" not in results[0]:
        return figures
    return figures | {
        "greedy_seconds": seconds("greedy"),
        "greedy_speedup": round(seconds("peer") / seconds("greedy"), 1),
        "greedy_same_text": sum(
            row["greedy"].adversarial_text == row["peer"].adversarial_text for row in results
        ),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("--model", default=models.DEFAULT_MODEL)
    parser.add_argument("--draw", type=int, help="take this many cases of 900 to 1,700 words")
    parser.add_argument("--substitutes", type=int, default=20)
    parser.add_argument("--min-cosine", type=float, default=0.7)
    parser.add_argument("--no-greedy", action="store_true", help="leave out our greedy search")
    given = parser.parse_args()

    settings = AttackSettings(
        guard=False, substitutes=given.substitutes, min_cosine=given.min_cosine
    )
    guided, model = recipe_for(settings), models.load(given.model)
    assert isinstance(guided, Recipe)
    assert isinstance(guided.substitutes, Synonyms)
    synonyms = guided.substitutes

    ours = {"guided": guided} | ({} if given.no_greedy else {"greedy": greedy_recipe(synonyms)})

    def attack_by_each(document: Document) -> dict[str, AttackResult]:
        found = {
            side: our_attack(model.classifier, document, ours[side], settings) for side in ours
        }
        return found | {"peer": peer_attack(model.classifier, document, synonyms, settings)}

    every = in_split(read_cases(load(given.table)), None)
    drawn = shuffled(every, 900, 1700) if given.draw else every
    cases = list(islice(correctly_classified(model, drawn), given.draw))
    print("Cases:", *(case.id for case in cases), flush=True)
    import_textattack()
    attack_by_each(Document("The first attack of each kind pays for imports."))
    results = []
    for case in cases:
        results.append(attack_by_each(case.document()))
        sides = (
            f"{side} {found.status}, {len(found.edits)} edits, {found.forward_passes} passes, "
            f"{found.seconds:.2f} s"
            for side, found in results[-1].items()
        )
        print(f"{case.id} ({len(case.text.split())} words):", "; ".join(sides), flush=True)
    print(json.dumps(totals(results)))


if __name__ == "__main__":
    main()
