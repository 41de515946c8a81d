"""How many queries an attack needs on a model that only answers."""

import json
from collections.abc import Sequence
from itertools import islice
from pathlib import Path
from statistics import median

import numpy as np
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import mootcourt
from benchmarks.flips import cases_of
from benchmarks.support.cases import corpus_parser, correctly_classified
from benchmarks.support.peer import peer_attack
from core.attacks.recipes import Synonyms
from core.attacks.result import AttackResult
from core.attacks.settings import AttackSettings
from core.datasets.cases import Case, in_split
from core.datasets.corpora.echr import LABELS, load_echr
from mootcourt.services.attacks import attacks
from mootcourt.services.models import models

_SYNONYMS = Synonyms(count=20, min_cosine=0.7)


def show(name: str, results: Sequence[AttackResult]) -> None:
    flips, queries = [r for r in results if r.status == "flipped"], [r.queries for r in results]
    figures = {
        "flipped": f"{len(flips)} of {len(results)}",
        "median queries": median(queries),
        "all queries": sum(queries),
        "median changes of a flip": median([len(flip.changes) for flip in flips] or [0]),
    }
    print(f"{name}: {json.dumps(figures)}", flush=True)


def attack_each(
    model: models.Model, cases: Sequence[Case], settings: AttackSettings
) -> list[AttackResult]:
    return [attacks.attack(models.load(model), case.document(), settings) for case in cases]


def wrapped_starter(cases: Sequence[Case], guides: Sequence[str | None]) -> None:
    starter = models.load(models.DEFAULT_MODEL)
    show("white box", attack_each(starter, cases, AttackSettings()))
    functions = {
        "probabilities": lambda texts: np.exp(starter.classifier.score(texts)),
        "labels only": lambda texts: starter.classifier.score(texts).argmax(-1),
    }
    for guide in guides:
        for name, function in functions.items():
            results = attack_each(
                mootcourt.wrap(function, LABELS), cases, AttackSettings(guide=guide)
            )
            show(f"{name}, guide {results[0].made_with and results[0].made_with.guide}", results)


def pipeline(echr: Path) -> models.Model:
    train = in_split(load_echr(echr), "train")
    steps = make_pipeline(
        TfidfVectorizer(sublinear_tf=True, min_df=3), LogisticRegression(alpha=0.1, max_iter=1000)
    )
    steps.fit([case.text for case in train], [LABELS[int(case.required_label())] for case in train])
    return mootcourt.wrap(steps.predict_proba)


def beside_textattack(
    model: models.Model, cases: Sequence[Case], guides: Sequence[str | None]
) -> None:
    """Both are unguarded, with the same synonyms and the same limit on edits."""
    usual = AttackSettings(
        guard=False, substitutes=_SYNONYMS.count, min_cosine=_SYNONYMS.min_cosine
    )
    for guide in guides:
        results = attack_each(model, cases, usual.model_copy(update={"guide": guide}))
        show(f"mootcourt, guide {results[0].made_with and results[0].made_with.guide}", results)
    show(
        "TextAttack", [peer_attack(model.classifier, c.document(), _SYNONYMS, usual) for c in cases]
    )


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--peer", action="store_true", help="a pipeline, beside TextAttack")
    parser.add_argument("--split", default="test")
    parser.add_argument("--cases", type=int, default=50)
    parser.add_argument("--unguided", action="store_true", help="also without a local guide")
    given = parser.parse_args()
    model = pipeline(given.echr) if given.peer else models.load(models.DEFAULT_MODEL)
    right = correctly_classified(model, cases_of("echr", given.echr, given.split))
    cases, guides = list(islice(right, given.cases)), [None, *["none"] * given.unguided]
    if given.peer:
        beside_textattack(model, cases, guides)
    else:
        wrapped_starter(cases, guides)


if __name__ == "__main__":
    main()
