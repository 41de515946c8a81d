"""The baseline: TF-IDF over words and word pairs, and a linear layer. It needs no PyTorch."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from core.encoders.tokens import Spans, Splice, TokenIds, Tokenizer
from core.judgment.card import Card
from core.judgment.scores import Mask, Scores
from core.progress import Progress, ignore_progress
from core.text.edits import Edit, Span

Integers = NDArray[np.int64]

_WORDS_A_PASSAGE = 100
_WORDS_COMPARED, _LONGER_WORD, _COMMON_IDF, _UNKNOWN = 1000, 5, 1 + np.log(10), 0
_SECONDS_A_DELETION = 3e-4


def terms_of(ids: TokenIds) -> Integers:
    """Every word and every pair of neighbours, each as one number."""
    return np.concatenate([ids.astype(np.int64), _pairs(ids[:-1], ids[1:])])


def _pairs(first: TokenIds, second: TokenIds) -> Integers:
    return (first.astype(np.int64) + 1) << 32 | second


@dataclass(frozen=True)
class TfIdf:
    terms: Integers
    """Sorted. A term's place here is its column."""
    idf: NDArray[np.float32]

    def places(self, terms: Integers) -> tuple[Integers, Mask]:
        """Each term's column, and whether it is known at all."""
        places = self.terms.searchsorted(terms).clip(max=len(self.terms) - 1)
        return places, self.terms[places] == terms

    def columns(self, ids: TokenIds) -> Integers:
        """The column of each occurrence of a known term."""
        places, is_known = self.places(terms_of(ids))
        return places[is_known]

    def values(self, columns: Integers, counts: Integers) -> Scores:
        """Sublinear TF × IDF, before the vector is scaled to unit length."""
        return np.where(counts > 0, 1 + np.log(np.maximum(counts, 1)), 0) * self.idf[columns]


@dataclass
class LinearClassifier:
    card: Card
    tokenizer: Tokenizer
    tfidf: TfIdf
    coefficients: NDArray[np.float32]
    """A row a term, a column a class."""
    intercepts: NDArray[np.float32]
    is_on_gpu: bool = False

    def score(self, texts: Sequence[str]) -> Scores:
        return np.array([self.read(text).scores for text in texts])

    def read(self, text: str, progress: Progress = ignore_progress) -> LinearReading:
        return LinearReading(self, text)

    def familiarity(self, text: str) -> float:
        """The share of the text's longer words that a tenth or more of the training cases had."""
        words = text.split(maxsplit=_WORDS_COMPARED)[:_WORDS_COMPARED]
        tokens = self.tokenizer.tokenize(" ".join(words))
        longer = tokens.ids[tokens.ends - tokens.starts >= _LONGER_WORD]
        common = self.tfidf.terms[self.tfidf.idf <= _COMMON_IDF]
        return float(np.isin(longer[longer != _UNKNOWN], common).sum() / max(1, len(longer)))

    def estimator(self) -> None:
        """Its exact scores are as cheap as estimates."""


class LinearReading:
    """Keeps the sums behind the score, so an edit costs only its own terms."""

    passes = 0

    def __init__(self, model: LinearClassifier, text: str) -> None:
        self._model = model
        self._tokens = model.tokenizer.tokenize(model.card.data.rule.apply(text))
        columns = model.tfidf.columns(self._tokens.ids)
        self._counts = np.bincount(columns, minlength=len(model.tfidf.terms))
        present = np.flatnonzero(self._counts)
        self._product, self._square = self._sums(present, self._counts[present])
        self.scores = self._scores(self._product, self._square)

    @property
    def passages(self) -> list[Span]:
        starts, ends, size = self._tokens.starts, self._tokens.ends, _WORDS_A_PASSAGE
        return [
            Span(int(starts[first]), int(ends[first : first + size][-1]))
            for first in range(0, len(starts), size)
        ]

    def reads(self, spans: Sequence[Span]) -> Mask:
        first, after = self._tokens.ranges(spans)
        return first < after

    def score_edits(self, variants: Sequence[Sequence[Edit]]) -> Scores:
        splices = (self._model.tokenizer.splice(self._tokens, edits) for edits in variants)
        rows = [self._score_splice(splice) for splice in splices]
        return np.array(rows).reshape(-1, len(self.scores))

    def removal_gains(self, label: int, spans: Spans) -> Scores:
        """To the first order, what deleting each span would add to the label's log-odds."""
        ids = self._tokens.ids
        words, pairs = np.split(self._gains(label, terms_of(ids), -1), [len(ids)])
        # A token takes the pair before it and the pair after it along, and its neighbours meet.
        by_token = words + np.append(pairs, 0) + np.append(0, pairs)
        by_token[1:-1] += self._gains(label, _pairs(ids[:-2], ids[2:]), 1)
        return self._tokens.sums(by_token, spans)

    def word_gains(self, label: int, words: Sequence[str]) -> Scores:
        """The same for putting each word anywhere, without its pairs."""
        pieces = self._model.tokenizer.pieces(words)
        gains = self._gains(label, np.fromiter(chain(*pieces), np.int64), 1)
        owners = np.repeat(np.arange(len(words)), list(map(len, pieces)))
        return np.asarray(np.bincount(owners, gains, len(words)), float)

    def _gains(self, label: int, terms: Integers, step: int) -> Scores:
        """Of one more, or one fewer, of each term."""
        model, square = self._model, max(self._square, 1)
        places, is_known = model.tfidf.places(terms)
        old, new = (model.tfidf.values(places, self._counts[places] + n) for n in (0, step))
        direction = model.card.log_odds_gradient(self.scores, label)
        dilution = (new**2 - old**2) * (self._product @ direction) / (2 * square)
        gains = (new - old) * (model.coefficients[places] @ direction) - dilution
        return np.asarray(gains * is_known / np.sqrt(square))

    def seconds_to_delete(self, spans: Sequence[Span]) -> float:
        return _SECONDS_A_DELETION * len(spans)

    def _score_splice(self, splice: Splice) -> Scores:
        # One more token on each side, for the pairs that cross the splice's ends.
        ids, (first, after, _) = self._tokens.ids, splice
        left, right = ids[max(0, first - 1) : first], ids[after : after + 1]
        lost, gained = (
            self._model.tfidf.columns(np.concatenate([left, middle, right]))
            for middle in (ids[first:after], splice.ids)
        )
        columns, places = np.unique(np.append(lost, gained), return_inverse=True)
        change = np.bincount(places, np.repeat([-1, 1], [len(lost), len(gained)]), len(columns))
        old_product, old_square = self._sums(columns, self._counts[columns])
        product, square = self._sums(columns, self._counts[columns] + change.astype(np.int64))
        return self._scores(
            self._product + (product - old_product), self._square + (square - old_square)
        )

    def _sums(self, columns: Integers, counts: Integers) -> tuple[Scores, float]:
        values = self._model.tfidf.values(columns, counts)
        return values @ self._model.coefficients[columns], float(values @ values)

    def _scores(self, product: Scores, square: float) -> Scores:
        # A vector with any term is at least 1 long, so the floor only spares an empty one.
        logits = product / np.sqrt(max(square, 1.0)) + self._model.intercepts
        return self._model.card.scores(logits)
