"""The phrases that best tell each label from the others."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.stats import hypergeom

from core.datasets.audit.report import Phrase
from core.datasets.audit.terms import Presence, Vocabulary, Words
from core.estimate import Labels

_CANDIDATES = 150
_LONGEST = 16
# A giveaway is in this share of a label's cases, and this many times as often as in the others.
_GIVEAWAY_SHARE, _GIVEAWAY_RATIO = 0.1, 20
_FALSE_ALARM_RATE = 0.001
# A phrase grows by the word that stands beside it in this share of its cases.
_USUAL = 0.8


def telling_phrases(
    presence: Presence, vocabulary: Vocabulary, truth: Labels, labels: Sequence[str], count: int
) -> list[Phrase]:
    """Up to `count` for each label, by their correlation with it."""
    by_term = presence.matrix.tocsc()
    holding, found = np.diff(by_term.indptr), []
    for label, name in enumerate(labels):
        is_own = truth == label
        own = is_own.astype(np.float32) @ presence.matrix
        share, other_share = own / is_own.sum(), (holding - own) / (~is_own).sum()
        strength = (share - other_share) / np.sqrt(holding * (len(truth) - holding) + 1)
        chosen: list[list[int]] = []
        for column in np.argsort(-strength, kind="stable")[:_CANDIDATES].tolist():
            if len(chosen) == count or strength[column] <= 0:
                break
            if any(_holds(longer, presence.words(column)) for longer in chosen):
                continue
            rows = by_term.indices[by_term.indptr[column] : by_term.indptr[column + 1]]
            words = _grown(presence.words(column), [presence.cases[row] for row in rows[:40]])
            if any(_holds(words, shorter) for shorter in chosen):
                continue
            chosen.append(words)
            # Among so many phrases, some follow any labels by luck.
            luck = hypergeom.sf(own[column] - 1, len(truth), is_own.sum(), holding[column])
            is_giveaway = (
                share[column] >= max(_GIVEAWAY_SHARE, _GIVEAWAY_RATIO * other_share[column])
                and luck * len(holding) * len(labels) < _FALSE_ALARM_RATE
            )
            found.append((words, name, share[column], other_share[column], is_giveaway))
    texts = vocabulary.decode([words for words, *_ in found])
    return [
        Phrase(words=text, label=name, share_of_label=a, share_of_others=b, is_giveaway=giveaway)
        for text, (_, name, a, b, giveaway) in zip(texts, found, strict=True)
    ]


def _holds(longer: Sequence[int], shorter: Sequence[int]) -> bool:
    return len(longer) >= len(shorter) and len(_places(np.array(longer), shorter)) > 0


def _places(words: Words, phrase: Sequence[int]) -> Words:
    return np.flatnonzero((sliding_window_view(words, len(phrase)) == phrase).all(1))


def _grown(phrase: list[int], cases: Sequence[Words]) -> list[int]:
    """The whole formula that three words are part of."""
    edge = np.zeros(_LONGEST, np.int64)
    padded = [np.concatenate([edge, words, edge]) for words in cases]
    starts = [int(_places(words, phrase)[0]) for words in padded]
    for step, offset in [(1, len(phrase)), (-1, -1)]:
        while len(phrase) < _LONGEST:
            beside = Counter(
                int(words[s + offset]) for words, s in zip(padded, starts, strict=True)
            )
            word, count = beside.most_common(1)[0]
            if not word or count < _USUAL * len(cases):
                break
            phrase, offset = [*phrase, word] if step > 0 else [word, *phrase], offset + step
    return phrase
