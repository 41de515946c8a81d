"""ROUGE as it is reported: stemmed F1 from rouge-score, with one sentence a line."""

from collections.abc import Sequence
from functools import lru_cache
from types import SimpleNamespace

import numpy as np
from nltk.stem.porter import PorterStemmer
from rouge_score import rouge_scorer, tokenize

from core.summaries.source import Numbers

# The papers' ROUGE-L, from the Perl script, is rougeLsum.
MEASURES = ("rouge1", "rouge2", "rougeLsum")

# rouge-score's own stemmer, but remembering its words.
_STEMMER = SimpleNamespace(stem=lru_cache(200_000)(PorterStemmer().stem))


def stems(text: str) -> list[str]:
    found: list[str] = tokenize.tokenize(text, _STEMMER)
    return found


def rouge(summary: Sequence[str], reference: Sequence[str]) -> Numbers:
    scorer = rouge_scorer.RougeScorer(MEASURES, tokenizer=SimpleNamespace(tokenize=stems))
    scores = scorer.score("\n".join(reference), "\n".join(summary))
    return np.array([scores[measure].fmeasure for measure in MEASURES], float)
