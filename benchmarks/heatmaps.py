"""What exact Equation 1 costs, how near its time estimate is, and how the gradient map agrees."""

import time
from itertools import islice

import numpy as np
from scipy.stats import spearmanr

from benchmarks.support.cases import corpus_parser, echr_cases
from core.explain.deletion import equation_1, estimate_seconds
from core.explain.gradient import explain_by_gradient
from mootcourt.services.models import models

_TOP = 20


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--model", default=models.DEFAULT_MODEL)
    parser.add_argument("--words", type=int, nargs="+", default=[300, 300, 300, 1500])
    given = parser.parse_args()
    model = models.load(given.model).classifier
    for number, length in enumerate(given.words):
        cases = echr_cases(given.echr, "test", int(0.9 * length), int(1.1 * length))
        document = next(islice(cases, number, None)).document()
        gradient, reading = explain_by_gradient(model, document), model.read(document.text)
        estimate, started = estimate_seconds(reading, document), time.perf_counter()
        deletions = [[document.words[index].to("")] for index in np.flatnonzero(gradient.read)]
        exact = equation_1(model.card, reading.scores, reading.score_edits(deletions))
        seconds, quick = time.perf_counter() - started, gradient.scores[gradient.read]
        shared = set(np.argsort(-np.abs(exact))[:_TOP]) & set(np.argsort(-np.abs(quick))[:_TOP])
        print(
            f"{len(document.words)} words: {reading.passes / len(deletions):.2f} encodings a word, "
            f"{seconds:.0f} s (estimated {estimate:.0f}); gradient map: Spearman "
            f"{spearmanr(exact, quick).statistic:.2f}, {len(shared)} of the top {_TOP} shared",
            flush=True,
        )


if __name__ == "__main__":
    main()
