import numpy as np
import pytest
import torch
import transformers

from core.judgment.encoder import ChunkEncoder
from core.judgment.protocol import log_odds
from core.judgment.stand_ins import ChunkPass, RecordedChunk
from core.progress import ignore_progress
from core.text.document import Document
from tests import tiny

_SHAPE = tiny.SHAPE | {"num_hidden_layers": 3, "initializer_range": 0.1, "vocab_size": 500}
_ENCODERS = {
    "Bert": _SHAPE,
    "Roberta": _SHAPE,
    "DistilBert": _SHAPE | {"hidden_dim": 64},
    "ModernBert": _SHAPE | {"pad_token_id": 0, "local_attention": 16},
}


@pytest.mark.parametrize("kind", _ENCODERS)
def test_stand_ins_predict_what_swaps_do_to_a_vector(kind, bert, tmp_path):
    config = getattr(transformers, f"{kind}Config")(**_ENCODERS[kind])
    tiny.save_beside(bert, getattr(transformers, f"{kind}Model"), config, tmp_path)
    encoder, chance = ChunkEncoder(tmp_path).requires_grad_(False), np.random.default_rng(0)
    chunk = chance.integers(5, 100, 60).astype(np.int32)
    direction = torch.from_numpy(chance.normal(size=encoder.width)).float()
    # More new tokens than the encoder has positions, in swaps of one token or two.
    first = torch.arange(0, 58).repeat(2)
    pieces = [chance.integers(5, 100, 1 + start % 2).tolist() for start in first.tolist()]
    after = first + torch.tensor([len(ids) for ids in pieces])

    estimates = RecordedChunk(ChunkPass(encoder, chunk), direction).gains(first, after, pieces)
    swapped = [
        np.r_[chunk[:a], new, chunk[b:]] for a, b, new in zip(first, after, pieces, strict=True)
    ]
    real = (encoder(swapped) - encoder([chunk])) @ direction
    assert encoder.shows_attention
    assert np.corrcoef(estimates, real)[0, 1] > 0.7


def test_the_screen_predicts_real_gains_and_records_a_chunk_once(hierarchical):
    document = Document(tiny.text(0, 30) + " " + tiny.text(1, 30))
    reading = hierarchical.classifier.read(document.text)
    words, options = 3 * list(document.words), ["big", "large", "court"]
    substitutes = [option for option in options for _ in document.words]
    edits = [[span.to(word)] for span, word in zip(words, substitutes, strict=True)]
    real = log_odds(reading.score_edits(edits), 1) - log_odds(reading.scores, 1)
    screen = reading.screen(1)
    assert screen.keeps_length(reading, words, substitutes).all()
    assert np.corrcoef(screen.gains(reading, words, substitutes), real)[0, 1] > 0.7
    passes = reading.passes
    screen.gains(reading, words, substitutes)
    assert reading.passes == passes


def test_a_screens_reading_is_exact_and_its_passes_serve_the_estimates(hierarchical):
    model, document = hierarchical.classifier, Document(tiny.text(1, 90, seed=77))
    screen = model.read("Dismissed.").screen(1)
    reading = screen.read(document.text, ignore_progress)
    screen.salience(reading, document.words)
    assert reading.passes == len(reading.chunks)
    plain = model.classify([model.network.encoder(reading.chunks)])[0]
    assert reading.scores == pytest.approx(plain, abs=1e-5)
