"""rouge-score's figures for many extracts of one document, from counts made once a sentence."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain, pairwise

import numpy as np
from scipy.sparse import csr_array

from core.progress import Progress, ignore_progress
from core.summaries.rouge import stems
from core.summaries.source import Numbers, Picks
from core.summaries.subsequences import Subsequences

_EXTRACTS_AT_ONCE = 500


def counts_of(rows: Sequence[Sequence[int] | Picks] | Picks, width: int) -> csr_array:
    """How often each row holds each number."""
    columns = np.concatenate([np.empty(0, np.int32), *rows]).astype(np.int32)
    starts = np.cumsum([0, *map(len, rows)], dtype=np.int32)
    return csr_array((np.ones(len(columns), np.float32), columns, starts), (len(rows), width))


class ExtractRouge:
    def __init__(self, sentences: Sequence[str], reference: Sequence[str]) -> None:
        ids: dict[str, int] = {}
        wanted = [[ids.setdefault(stem, len(ids)) for stem in stems(line)] for line in reference]
        whole, self._other = list(chain(*wanted)), len(ids)
        offered = [[ids.get(stem, self._other) for stem in stems(line)] for line in sentences]
        pairs, subsequences = Counter(pairwise(whole)), Subsequences(wanted)
        self._pair_ids = {pair: index for index, pair in enumerate(pairs)}

        self._wanted_words = np.bincount(np.array(whole, int), minlength=self._other + 1)
        self._wanted_pairs = np.array([*pairs.values(), 0])
        self._lengths = np.array([len(line) for line in offered])
        self._ends = [line[:1] + line[-1:] for line in offered]
        self._words = counts_of(offered, self._other + 1)
        self._pairs = self._pair_counts([list(pairwise(line)) for line in offered])
        self._places = counts_of(
            [subsequences.matched(line) for line in offered], len(subsequences.tokens)
        )
        at_places = [[token] if token >= 0 else [] for token in subsequences.tokens.tolist()]
        self._words_at_places = counts_of(at_places, self._other + 1)

    def __call__(self, extracts: Picks) -> Numbers:
        """A row an extract, a column for each of `MEASURES`."""
        chosen = counts_of(extracts, len(self._lengths))
        words = (chosen @ self._words).toarray()
        # As in rouge-score, a pair may reach from one sentence into the next.
        joints = [
            [(a[1], b[0]) for a, b in pairwise(filter(None, map(self._ends.__getitem__, extract)))]
            for extract in np.sort(extracts).tolist()
        ]
        pairs = (chosen @ self._pairs + self._pair_counts(joints)).toarray()
        in_order = (((chosen @ self._places) > 0) @ self._words_at_places).toarray()
        hits = [
            np.minimum(words, self._wanted_words).sum(1),
            np.minimum(pairs, self._wanted_pairs).sum(1),
            np.minimum(words, in_order).sum(1, dtype=float),
        ]
        length, wanted = self._lengths[extracts].sum(1), self._wanted_words.sum()
        totals = [length + wanted, length + wanted - 2, length + wanted]
        return np.asarray(2 * np.stack(hits, 1) / np.maximum(np.stack(totals, 1), 1))

    def oracle(self, count: int, progress: Progress = ignore_progress) -> Picks:
        """Greedily by mean ROUGE, as in BERTSum: it stops early once no sentence helps."""
        picks, left, best = list[int](), np.arange(len(self._lengths)), -1.0
        while len(picks) < count and len(left):
            progress("Finding the oracle's sentences", len(picks), count)
            longer = np.column_stack([np.tile(np.array(picks, int), (len(left), 1)), left])
            parts = np.array_split(longer, -(-len(longer) // _EXTRACTS_AT_ONCE))
            scores = np.concatenate([self(part).mean(1) for part in parts])
            if scores.max() <= best:
                break
            best = scores.max()
            picks.append(int(left[scores.argmax()]))
            left = np.delete(left, scores.argmax())
        return np.sort(picks)

    def _pair_counts(self, rows: Sequence[Sequence[tuple[int, int]]]) -> csr_array:
        other = len(self._pair_ids)
        return counts_of([[self._pair_ids.get(p, other) for p in row] for row in rows], other + 1)
