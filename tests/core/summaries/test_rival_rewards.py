"""Worked values, on a model whose vector for a token is that token's one-hot row."""

import numpy as np
import pytest
import torch
from torch.nn.functional import one_hot

from core.summaries.encoder import SentenceEncoder
from core.summaries.rival_rewards import BertScore, Blanc
from core.summaries.source import Source
from core.text.document import Document

SOURCE = Source.of(
    Document("Hearing hearing hearing letter was on. Judge judge court was on a letter.")
)
FIRST, SECOND = np.array([[0]]), np.array([[1]])


@pytest.fixture
def model(bert):
    encoder = SentenceEncoder(bert, False)
    size = encoder.backbone.config.vocab_size
    encoder.backbone.set_input_embeddings(torch.nn.Embedding.from_pretrained(torch.eye(size)))
    encoder.hidden = lambda embeddings, mask: embeddings
    return encoder


def test_bertscore_is_the_f1_of_the_best_matches(model):
    reward = BertScore(SOURCE, Source.of_reference("The judge was in court."), model)
    # Five of the sentence's eight tokens are in the reference, and four of its six in the sentence.
    precision, recall = 5 / 8, 4 / 6
    assert reward(SECOND)["reward"] == pytest.approx(2 * precision * recall / (precision + recall))
    itself = BertScore(SOURCE, Source.of_reference(SOURCE.lines[0]), model)
    assert itself(FIRST)["reward"] == pytest.approx(1)


def test_blanc_is_the_share_of_words_that_the_summary_helps_to_recover(model):
    """This language model fills every gap with the first word of the summary before it."""
    model.mask, size = 4, model.backbone.config.vocab_size
    model.hidden = lambda embeddings, mask: embeddings[:, 1:2].expand_as(embeddings)
    model.predict_tokens = lambda states: one_hot(states.argmax(1), size)
    reward = Blanc(SOURCE, model)
    # Eight words are long enough to be masked. Three are “hearing”, and two are “judge”.
    assert [reward(extract)["reward"][0] for extract in (FIRST, SECOND)] == [3 / 8, 2 / 8]
