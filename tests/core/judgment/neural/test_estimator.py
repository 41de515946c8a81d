import numpy as np
import pytest
import torch
import transformers

from core.judgment.neural import attention_replay
from core.judgment.neural.attention_replay import ChunkPass, RecordedChunks, TokenSwap
from core.judgment.neural.encoder import ChunkEncoder
from core.judgment.scores import log_odds
from core.progress import ignore_progress
from core.text.document import Document
from tests import tiny

_SHAPE = tiny.SHAPE | {"initializer_range": 0.1, "vocab_size": 500}
_ENCODERS = {
    "Bert": _SHAPE,
    "Roberta": _SHAPE,
    "DistilBert": _SHAPE | {"hidden_dim": 64},
    "ModernBert": _SHAPE | {"pad_token_id": 0, "local_attention": 16},
}


@pytest.mark.parametrize("kind", _ENCODERS)
def test_stand_ins_predict_what_swaps_do_to_a_vector(kind, bert, tmp_path, monkeypatch):
    # Random weights spread their attention evenly, so no few tokens stand for all.
    monkeypatch.setattr(attention_replay, "_READERS", 100)
    config = getattr(transformers, f"{kind}Config")(**_ENCODERS[kind])
    tiny.save_beside(bert, getattr(transformers, f"{kind}Model"), config, tmp_path)
    encoder, rng = ChunkEncoder(tmp_path).requires_grad_(False), np.random.default_rng(0)
    chunks = [rng.integers(5, 100, length).astype(np.int32) for length in (60, 35)]
    directions = torch.from_numpy(rng.normal(size=(2, encoder.width))).float()
    # More new tokens than the encoder has positions, in swaps of one token or two.
    swaps = [
        [
            TokenSwap(first, first + 1 + first % 2, rng.integers(5, 100, 1 + first % 2).tolist())
            for first in 2 * list(range(len(chunk) - 2))
        ]
        for chunk in chunks
    ]
    together = RecordedChunks(ChunkPass(encoder, chunks), directions).gains(swaps)
    assert encoder.shows_attention
    for chunk, direction, own, estimates in zip(chunks, directions, swaps, together, strict=True):
        swapped = [np.r_[chunk[:first], new, chunk[after:]] for first, after, new in own]
        real = (encoder(swapped) - encoder([chunk])) @ direction
        assert np.corrcoef(estimates, real)[0, 1] > 0.9
        alone = RecordedChunks(ChunkPass(encoder, [chunk]), direction[None]).gains([own])[0]
        assert estimates == pytest.approx(alone, abs=1e-4)


def test_the_screen_predicts_real_gains_and_records_a_chunk_once(hierarchical):
    document = Document(tiny.text(0, 30) + " " + tiny.text(1, 30))
    reading = hierarchical.classifier.read(document.text)
    words, options = 3 * list(document.words), ["big", "large", "court"]
    substitutes = [option for option in options for _ in document.words]
    edits = [[span.to(word)] for span, word in zip(words, substitutes, strict=True)]
    real = log_odds(reading.score_edits(edits), 1) - log_odds(reading.scores, 1)
    estimator = hierarchical.classifier.estimator()
    estimator.aim(1)
    assert (estimator.lengths(substitutes) == estimator.lengths_of(reading, words)).all()
    assert np.corrcoef(estimator.gains(reading, words, substitutes), real)[0, 1] > 0.7
    passes = reading.passes
    estimator.gains(reading, words, substitutes)
    assert reading.passes == passes


def test_a_screens_reading_is_exact_and_its_passes_serve_the_estimates(hierarchical):
    model, document = hierarchical.classifier, Document(tiny.text(1, 90, seed=77))
    estimator = model.estimator()
    reading = estimator.read(document.text, ignore_progress)
    estimator.removal_gains(reading, document.words)
    assert reading.passes == len(reading.chunks)
    plain = model.classify([model.network.encoder(reading.chunks)])[0]
    assert reading.scores == pytest.approx(plain, abs=1e-5)


def test_a_probe_is_exact_where_no_other_chunk_shifts(hierarchical, flat):
    document = Document(tiny.text(1, 90))
    for model, last in [(hierarchical.classifier, "big"), (flat.classifier, "a big court hearing")]:
        estimator, variants = (
            model.estimator(),
            [[document.words[3].to("big")], [document.words[-2].to(last)]],
        )
        reading = estimator.read(document.text, ignore_progress)
        assert estimator.probe(reading, variants) == pytest.approx(
            reading.score_edits(variants), abs=1e-5
        )


def test_taking_a_word_out_and_putting_one_in_are_estimated_apart(hierarchical):
    document, estimator = (
        Document(tiny.text(1, 15) + " " + tiny.text(0, 15)),
        hierarchical.classifier.estimator(),
    )
    estimator.aim(1)
    reading = estimator.read(document.text, ignore_progress)
    removal = estimator.removal_gains(reading, document.words)
    by_cue = [removal[[document[w] in cues for w in document.words]].mean() for cues in tiny.CUES]
    assert by_cue[1] < by_cue[0]
    calm, grave = (estimator.unit_gains(reading, cues).mean() for cues in tiny.CUES)
    assert calm < grave
