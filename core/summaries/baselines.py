"""Summarizers that need no training. Each gives a score a sentence."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from core.summaries.source import Numbers, Source

_MONTH = "January|February|March|April|May|June|July|August|September|October|November|December"
_DATE = re.compile(rf"\b(?:(?:{_MONTH}) \d\d?\b(?:, \d{{4}})?|\d\d?/\d\d?/\d+|(?:1[5-9]|20)\d\d\b)")
# Capitals away from a sentence's start stand in for a named-entity tagger.
_NAME = re.compile(r"(?<=[a-z,;] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_NUMBER = re.compile(r"\d+")
_SECTION = re.compile(r"(?i:sec(?:tion)?|art(?:icle)?)\.? \d+\.|[^a-z]*[A-Z]{3}[^a-z]*(?:$|: )")
_THEMATIC_WORDS = 10


def lead(source: Source) -> Numbers:
    return np.linspace(1, 0, len(source))


def longest(source: Source) -> Numbers:
    return source.lengths.astype(float)


def case_summarizer(source: Source) -> Numbers:
    """After Polsley et al. 2016, with the document's own sentences for the corpus."""
    weights = _tf_idf(source).sum(1) / source.lengths
    is_heading = np.array([bool(_SECTION.match(line)) for line in source.lines])
    opens_a_section = is_heading | np.append(True, is_heading[:-1])
    bonus = 0.2 * _count(_DATE, source) + 0.3 * _count(_NAME, source) + 1.5 * opens_a_section
    return np.asarray(weights + weights.std() * bonus)


def rbm(source: Source) -> Numbers:
    """After Verma and Nidhi 2017: surface features, enhanced by an RBM fitted to the document."""
    from sklearn.neural_network import BernoulliRBM
    from sklearn.preprocessing import minmax_scale, normalize

    weights, place = _tf_idf(source), np.linspace(0, 1, len(source))
    themes = np.argsort(-weights.sum(0), kind="stable")[:_THEMATIC_WORDS]
    directions, per_word = normalize(weights), 1 / source.lengths
    features = minmax_scale(
        np.column_stack(
            [
                (weights[:, themes] > 0).sum(1) * per_word,
                np.cos(2 * np.pi * place),
                source.lengths,
                _count(_NAME, source),
                _count(_NUMBER, source) * per_word,
                _count(_DATE, source),
                weights.sum(1) * per_word,
                directions @ directions.sum(0),
            ]
        )
    )
    machine = BernoulliRBM(features.shape[1], batch_size=4, n_iter=5, random_state=0).fit(features)
    enhanced = machine.transform(features).sum(1)
    # A hidden unit's sign is arbitrary, so the sum is turned to agree with the features'.
    agreement = (enhanced - enhanced.mean()) @ features.sum(1)
    return np.asarray(enhanced if agreement >= 0 else -enhanced)


def _count(pattern: re.Pattern[str], source: Source) -> Numbers:
    return np.array([len(pattern.findall(line)) for line in source.normal_lines], float)


def _tf_idf(source: Source) -> Any:
    """Each word's count in the document times its rarity among the sentences, where it occurs."""
    from scipy.sparse import csr_array
    from sklearn.feature_extraction.text import CountVectorizer

    try:
        counts = csr_array(CountVectorizer(stop_words="english").fit_transform(source.normal_lines))
    except ValueError:  # Nothing but stop words.
        return csr_array((len(source), 1))
    rarity = np.log((1 + len(source)) / (counts > 0).sum(0))
    return csr_array(counts * (np.log1p(counts.sum(0)) * rarity))


BASELINES: dict[str, Callable[[Source], Numbers]] = {
    "lead": lead,
    "longest": longest,
    "casesummarizer": case_summarizer,
    "rbm": rbm,
}
ORACLE = "oracle"
"""No summarizer, but a bound: it sees the reference."""
