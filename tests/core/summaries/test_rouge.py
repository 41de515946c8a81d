from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer

from core.summaries.extract_rouge import ExtractRouge
from core.summaries.rouge import MEASURES, rouge

# Few words, so that they repeat and ties between subsequences abound.
WORDS = st.sampled_from("the a court courts appeal appealed fails 12 § é co-op".split())
LINES = st.lists(st.lists(WORDS, min_size=1, max_size=9).map(" ".join), min_size=1, max_size=6)


@settings(max_examples=300)
@given(LINES, LINES, st.data())
def test_the_training_rouge_equals_rouge_scores(sentences, reference, data):
    size = data.draw(st.integers(1, len(sentences)))
    order = st.permutations(range(len(sentences)))
    extracts = np.array([data.draw(order)[:size] for _ in range(3)])
    scorer = RougeScorer(MEASURES, use_stemmer=True)
    for extract, fast in zip(extracts, ExtractRouge(sentences, reference)(extracts), strict=True):
        lines = [sentences[index] for index in sorted(extract)]
        theirs = scorer.score("\n".join(reference), "\n".join(lines))
        assert fast == pytest.approx([theirs[measure].fmeasure for measure in MEASURES])
        assert rouge(lines, reference) == pytest.approx(fast)


def test_rouge_l_ignores_the_order_of_sentences():
    lines = ["Costs follow.", "Appeal fails."]
    assert rouge(lines, lines[::-1])[2] == 1


def test_the_oracle_stops_when_nothing_helps():
    sentences = ["It rained.", "The appeal fails.", "Lunch was late.", "Costs follow the event."]
    scores = ExtractRouge(sentences, ["The appeal fails.", "Costs follow."])
    assert scores.oracle(3).tolist() == [1, 3]
    best = max(scores(np.array(list(combinations(range(4), 2)))).mean(1))
    assert scores(scores.oracle(2)[None]).mean() == best
