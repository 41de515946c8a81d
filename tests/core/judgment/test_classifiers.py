from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.feature_extraction.text import TfidfVectorizer
from transformers import AutoModel, AutoTokenizer, DistilBertConfig, DistilBertModel

from core.encoders.cache import VectorCache
from core.judgment.config import ModelConfig
from core.judgment.linear import terms_of
from core.judgment.neural.classifier import NeuralClassifier
from core.judgment.neural.encoder import ChunkEncoder
from core.judgment.scores import calibrate
from core.text.edits import Edit, apply_edits
from tests import tiny
from tests.strategies import edited_texts


@pytest.fixture(params=["hierarchical", "flat", "linear"], scope="module")
def classifier(request):
    return request.getfixturevalue(request.param).classifier


@settings(max_examples=300)
@given(edited_texts())
def test_tokenizing_around_an_edit_equals_tokenizing_it_all(classifier, example):
    (text, edits), tokenizer = example, classifier.tokenizer
    tokens = tokenizer.tokenize(text)
    expected = tokenizer.tokenize(apply_edits(text, edits)).ids
    assert tokens.spliced(tokenizer.splice(tokens, edits)).tolist() == expected.tolist()


@settings(max_examples=40)
@given(edited_texts())
def test_scoring_edits_equals_scoring_the_edited_text(classifier, example):
    text, edits = example
    found = classifier.read(text).score_edits([edits, []])
    assert found == pytest.approx(classifier.score([apply_edits(text, edits), text]), abs=1e-4)


def test_special_tokens_in_a_case_are_ordinary_text(classifier):
    backend = classifier.tokenizer.backend
    special = {backend.token_to_id(t) for t in ("[SEP]", "[MASK]", "<s>", "</s>", "<mask>")}
    ids = classifier.tokenizer.tokenize("Exhibit B reads [SEP] [MASK] <s> </s> <mask> I agree.").ids
    assert not special & set(ids.tolist())


def test_threads_get_equal_answers(classifier):
    def work(_):
        reading = classifier.read("Bail was refused. " + tiny.text(1, 90))
        return reading.score_edits([[Edit(0, 4, "Leave")]])[0]

    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(work, range(16)))
    assert np.array(answers) == pytest.approx(np.array([answers[0]] * 16), abs=1e-5)


def test_a_batch_is_padded_to_its_longest_and_changes_no_answer(hierarchical):
    def fresh():
        return NeuralClassifier(hierarchical.card, hierarchical.classifier.network)

    texts = [tiny.text(0, 11), tiny.text(1, 19), tiny.text(1, 150)]
    alone = np.concatenate([fresh().score([text]) for text in texts])
    assert fresh().score(texts) == pytest.approx(alone, abs=1e-4)
    chunks = [fresh().tokenizer.tokenize(text).ids for text in texts[:2]]
    assert fresh().network.encoder.embed(chunks)[1].shape == (2, 22)


def test_the_cache_is_limited_in_bytes_and_changes_no_answer(hierarchical):
    cache = VectorCache(max_bytes=3000)
    small = NeuralClassifier(hierarchical.card, hierarchical.classifier.network, cache)
    text = tiny.text(1, 600)
    assert small.score([text]) == pytest.approx(hierarchical.classifier.score([text]), abs=1e-4)
    assert 0 < cache.size <= 3000


@pytest.mark.parametrize("name", ["bert", "roberta", "distilbert"])
def test_chunk_vectors_equal_the_librarys_cls(request, tmp_path, name):
    folder = request.getfixturevalue("bert" if name == "distilbert" else name)
    tokenizer = AutoTokenizer.from_pretrained(folder)
    if name == "distilbert":
        config = DistilBertConfig(
            vocab_size=len(tokenizer), dim=32, n_layers=2, n_heads=2, hidden_dim=64
        )
        DistilBertModel(config).save_pretrained(folder := tmp_path)
        tokenizer.save_pretrained(folder)
    texts, encoder = [tiny.text(0, 12), tiny.text(1, 30)], ChunkEncoder(folder)
    batch = tokenizer(texts, padding=True, return_tensors="pt")
    expected = AutoModel.from_pretrained(folder)(batch.input_ids, batch.attention_mask)[0][:, 0]
    found = encoder([encoder.tokenizer.tokenize(text).ids for text in texts])
    assert torch.allclose(found, expected, atol=1e-4)


@given(st.integers(0, 5000))
def test_the_papers_chunks_cover_every_token(count):
    windows = ModelConfig().windows(count)
    assert (windows[0].start, windows[-1].end) == (0, count)
    for first, second in pairwise(windows):
        assert (first.end - first.start, first.end - second.start) == (510, 100)
        assert second.end > first.end


def test_a_flat_model_reads_one_end():
    assert ModelConfig(architecture="flat").windows(2000) == [(1490, 2000)]
    assert ModelConfig(architecture="flat", keep="first").windows(2000) == [(0, 510)]


def test_the_linear_model_is_scikit_learns_tf_idf(linear):
    model = linear.classifier
    vectorizer = TfidfVectorizer(
        analyzer=lambda text: terms_of(model.tokenizer.tokenize(text).ids).tolist(),
        vocabulary=model.tfidf.terms.tolist(),
        sublinear_tf=True,
        lowercase=False,
    ).fit([case.text for case in tiny.cases() if case.split == "train"])
    texts = [tiny.text(0, 50, 999), "An unheard-of large text."]
    logits = vectorizer.transform(texts) @ model.coefficients + model.intercepts
    assert model.score(texts) == pytest.approx(calibrate(logits, model.card.temperature), abs=1e-4)
