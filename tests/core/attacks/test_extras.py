"""These need `make test FULL=1`."""

from importlib.util import find_spec

import pytest
from hypothesis import given

from benchmarks.support.peer import greedy_recipe, import_textattack, our_attack, peer_attack
from core.attacks.recipes import Synonyms
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.text.differences import word_edits
from core.text.document import Document
from core.text.edits import Edit, apply_edits
from mootcourt.services.attacks.attacks import attack, available_recipes
from mootcourt.services.classification.predictions import predict
from tests import tiny
from tests.strategies import edited_texts

pytestmark = pytest.mark.skipif(not find_spec("textattack"), reason="needs make test FULL=1")


@pytest.fixture(scope="module", autouse=True)
def _textattack():
    import_textattack()


@pytest.mark.parametrize("seed", range(3))
def test_greedy_makes_the_same_edits_as_textattack(hierarchical, seed):
    document = Document(f"{tiny.text(1, 45, seed)}\n\nThe Court {tiny.text(seed % 2, 30, seed)}")
    synonyms, settings = Synonyms(count=8, min_cosine=0.7), AttackSettings(max_edits=6)
    ours = our_attack(hierarchical.classifier, document, greedy_recipe(synonyms), settings)
    theirs = peer_attack(hierarchical.classifier, document, synonyms, settings)
    assert sorted(e.edit for e in ours.edits) == [e.edit for e in theirs.edits] != []
    assert ours.status == theirs.status
    assert ours.forward_passes < theirs.forward_passes


@pytest.mark.parametrize("target", [None, "calm"])
def test_textattacks_own_recipe_on_our_models(model, target):
    assert "textattack-deepwordbug" in available_recipes()
    document = Document(f"5. {tiny.text(1, 16)}\r\n")
    settings = AttackSettings(recipe="textattack-deepwordbug", max_edits=3, target=target)
    result = attack(model, document, settings)
    assert 0 < len(result.edits) <= 3
    assert result.edits == attack(model, document, settings).edits
    label = predict(model, Document(result.adversarial_text)).outcome.label
    assert (result.status == "flipped") == (label == 0)


def test_textattack_keeps_to_the_budget(linear):
    settings = AttackSettings(recipe="textattack-deepwordbug", max_queries=5)
    assert attack(linear, Document(tiny.text(1, 300)), settings).status == "out_of_budget"


@given(edited_texts())
def test_any_edited_text_is_recovered_as_edits(example):
    text, edited = example[0], apply_edits(*example)
    assert apply_edits(text, word_edits(text, edited)) == edited
    assert word_edits("He was detained in Riga", "He was detained at Riga") == [Edit(16, 18, "at")]


def test_the_universal_sentence_encoder_loads_from_a_folder(linear, tmp_path, monkeypatch):
    import tensorflow as tf

    class DislikesBig(tf.Module):
        @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
        def __call__(self, texts):
            return (
                tf.one_hot(tf.cast(tf.strings.regex_full_match(texts, ".*big.*"), tf.int32), 2) * 3
            )

    def replacements(encoder):
        settings = AttackSettings(recipe="paper", sentence_encoder=encoder)
        return {
            edit.replacement for edit in attack(linear, Document("a large court"), settings).edits
        }

    tf.saved_model.save(DislikesBig(), str(tmp_path / "use"))
    monkeypatch.setenv("MOOTCOURT_USE", str(tmp_path / "use"))
    assert "big" in replacements("minilm")
    assert replacements("use") - {"big"} == replacements("use") != set()
    monkeypatch.setenv("MOOTCOURT_USE", str(tmp_path / "missing"))
    with pytest.raises(MootcourtError, match="MOOTCOURT_USE"):
        replacements("use")
