"""How many of its correct "violated" answers a multi-label model keeps under attack."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from benchmarks.support.cases import corpus_parser
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, in_split
from core.datasets.corpora.echr import load_articles
from core.datasets.label_sets import members
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models

ATTACKS = {
    "the default attack": AttackSettings(),
    "held-out changes": AttackSettings(held_out=True),
}


def rightly_named(model: models.Model, cases: Sequence[Case]) -> Iterator[tuple[Case, str]]:
    """Each label that applies and that the model names, for the cases in a fixed random order."""
    for case in random.Random(0).sample(list(cases), len(cases)):
        answers = model.card.answers(model.classifier.score([case.text])[0])
        for label in members(case.required_label()):
            if answers[model.card.label_index(label)]:
                yield case, label


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--models", default="echr-articles,echr-articles-robust")
    parser.add_argument("--split", default="test")
    parser.add_argument("--answers", type=int, default=200)
    given = parser.parse_args()
    cases = in_split(load_articles(given.echr), given.split)
    for model in map(models.load, given.models.split(",")):
        drawn = list(islice(rightly_named(model, cases), given.answers))
        for name, settings in ATTACKS.items():
            results = (attacks.attack(model.asking(x), c.document(), settings) for c, x in drawn)
            kept = sum(result.status == "held" for result in results)
            print(f"{model.name}, {name}: kept {kept} of {len(drawn)}", flush=True)


if __name__ == "__main__":
    main()
