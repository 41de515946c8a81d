import numpy as np
import pytest
import torch
import transformers
from transformers import AutoModelForSequenceClassification, AutoTokenizer

import mootcourt
from tests import tiny

SHORT = "12. The  co-defendant’s hearing began later.\nThe judge was large.\n"
LONG = " ".join([SHORT, *(tiny.text(n % 2, 30, n) for n in range(9))])
KINDS = {
    "Bert": {},
    "Roberta": {},
    "DistilBert": {"hidden_dim": 64},
    "DebertaV2": {"pooler_hidden_size": 32},
    "Longformer": {"attention_window": 8},
    "BigBird": {"block_size": 8, "num_random_blocks": 1},
    "ModernBert": {"cls_token_id": 0, "sep_token_id": 2, "reference_compile": False},
    "GPT2": {},
}


def save(kind, tokenizer, folder, **more):
    if kind == "DebertaV2" and transformers.__version__[0] == "4":
        pytest.skip("beside TextAttack, transformers' DeBERTa needs the removed torch.jit.script")
    special = {"pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2}
    names = {"id2label": dict(enumerate(["lost", "won", "split"]))}
    config = getattr(transformers, f"{kind}Config")(
        vocab_size=501, **special, **names, **tiny.SHAPE, **KINDS[kind], **more
    )
    AutoTokenizer.from_pretrained(tokenizer, model_max_length=128).save_pretrained(folder)
    torch.manual_seed(0)
    AutoModelForSequenceClassification.from_config(config).save_pretrained(
        folder, max_shard_size="60KB"
    )
    return folder


@torch.no_grad()
def their_logits(folder, text):
    given = AutoTokenizer.from_pretrained(folder)(text, truncation=True, return_tensors="pt")
    model = AutoModelForSequenceClassification.from_pretrained(folder)
    if model.config.model_type == "distilbert":  # The borrowed tokenizer may give what it lacks.
        given.pop("token_type_ids", None)
    return model(**given).logits[0]


@pytest.mark.parametrize("kind", KINDS)
def test_a_sharded_classifier_answers_as_in_transformers(
    kind, roberta, command, own_home, tmp_path
):
    folder = save(kind, roberta, tmp_path / "theirs")
    assert len(list(folder.glob("*.safetensors"))) > 1
    assert command("models", "import", "theirs", folder).code == 0
    for text in (SHORT, LONG):
        expected = their_logits(folder, text).softmax(0).tolist()
        for model in ("theirs", folder):
            found = mootcourt.predict(text.replace("\n", "\r\n"), model).probabilities
            assert list(found.values()) == pytest.approx(expected, abs=1e-5)
    words = mootcourt.explain(LONG, "theirs", "gradient" if kind == "Bert" else "deletion").words
    assert (words[1][2] is None, words[-1][2] is None) == (False, True)
    result = mootcourt.attack(SHORT, "theirs", guard=False, patience=1).result
    after = their_logits(folder, result.adversarial_text).softmax(0).tolist()
    assert result.after.probabilities == pytest.approx(after, abs=1e-5)
    has_gradients = kind in ("Bert", "Roberta", "DistilBert")
    assert result.made_with.recipe.search.kind == ("guided" if has_gradients else "few-queries")


@pytest.mark.parametrize("kind", ["Bert", "DebertaV2"])
def test_a_multi_label_classifier_is_a_set_of_questions(kind, roberta, tmp_path):
    folder = save(kind, roberta, tmp_path, problem_type="multi_label_classification")
    expected, found = (
        their_logits(folder, SHORT).sigmoid().numpy(),
        mootcourt.predict(SHORT, folder),
    )
    assert list(found.probabilities.values()) == pytest.approx(expected, abs=1e-5)
    assert found.label == np.array(["lost", "won", "split"])[expected > 0.5].tolist()
    result = mootcourt.attack(SHORT, folder, question="won", max_queries=3).result
    assert result.before.probabilities[1] == pytest.approx(expected[1], abs=1e-5)


def test_a_missing_shard_or_a_regression_is_refused(roberta, tmp_path):
    next(save("Bert", roberta, tmp_path / "a").glob("model-0*")).unlink()
    for folder, cause in [
        (tmp_path / "a", "must be whole"),
        (save("Bert", roberta, tmp_path / "b", problem_type="regression"), "a number"),
    ]:
        with pytest.raises(mootcourt.MootcourtError, match=cause):
            mootcourt.load(folder)
