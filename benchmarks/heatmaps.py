"""What exact Equation 1 costs, how soon it is of use, and how Captum and the quick map compare."""

import time
from itertools import islice

import numpy as np
import torch
from captum.attr import FeatureAblation
from scipy.stats import spearmanr

from benchmarks.support.cases import corpus_parser, echr_cases
from core.explain.deletion import equation_1, explain_by_deletion
from core.explain.gradient import explain_by_gradient
from core.judgment.neural.scoring import NeuralScorer
from core.judgment.scores import Scores
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services.models import models

_TOP, _EARLY_SECONDS = 20, 5


def by_captum(model: NeuralScorer, document: Document) -> Scores:
    """A feature is a word, and ablating it deletes it. Each text goes through the whole network."""

    def scores(is_kept: torch.Tensor) -> torch.Tensor:
        gone = [document.words[index].to("") for index in torch.where(is_kept[0] == 0)[0]]
        ids = model.tokenize(apply_edits(document.text, gone)).ids
        logits = model.network([model.network.chunks(ids)]).numpy()
        return torch.from_numpy(model.card.scores(logits))

    before = scores(every := torch.ones(1, len(document.words)))[0].numpy()
    return equation_1(
        model.card, before, before - FeatureAblation(scores).attribute(every).T.numpy()
    )


def top(scores: Scores) -> set[int]:
    return set(np.argsort(-np.abs(np.nan_to_num(scores)))[:_TOP].tolist())


def main() -> None:
    parser = corpus_parser(__doc__)
    parser.add_argument("--model", default=models.DEFAULT_MODEL)
    parser.add_argument("--words", type=int, nargs="+", default=[300, 900, 1500])
    parser.add_argument("--peer", action="store_true", help="also run Captum on the last case")
    given = parser.parse_args()
    model = models.load(given.model).classifier
    for number, length in enumerate(given.words):
        cases = echr_cases(given.echr, "test", int(0.9 * length), int(1.1 * length))
        document, started = next(islice(cases, number, None)).document(), time.perf_counter()
        for exact in explain_by_deletion(model, document):
            if (seconds := time.perf_counter() - started) < _EARLY_SECONDS:
                early = exact.measured
        quick = explain_by_gradient(model, document).scores
        print(
            f"{len(document.words)} words: {seconds:.0f} s; after {_EARLY_SECONDS} s, "
            f"{early.sum()} words and {early[list(top(exact.scores))].sum()} of the top {_TOP}; "
            f"quick map: Spearman {spearmanr(exact.scores, quick, nan_policy='omit').statistic:.2f}"
            f", {len(top(exact.scores) & top(quick))} of the top {_TOP} shared",
            flush=True,
        )
    if given.peer:
        assert isinstance(model, NeuralScorer)
        started, theirs = time.perf_counter(), by_captum(model, document)
        taken = time.perf_counter() - started
        print(
            f"Captum: {taken:.0f} s, {taken / seconds:.1f} times "
            f"as long; the values differ by at most {np.nanmax(np.abs(theirs - exact.scores)):.1e}"
        )


if __name__ == "__main__":
    main()
