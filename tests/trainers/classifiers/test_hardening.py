import json
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st
from transformers import T5Config, T5ForConditionalGeneration

from core.attacks.settings import AttackSettings
from core.encoders import pretrained
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.judgment.folder import read_weights
from core.judgment.neural.attention_replay import TokenSwap
from core.judgment.neural.network import Network
from core.progress import Stopped
from mootcourt.services.attacks import attacks
from mootcourt.services.storage.home import home
from tests import tiny
from trainers import loop
from trainers.classifiers import augmented, backtranslation, neural
from trainers.classifiers.settings import TrainingSettings
from trainers.classifiers.swappable import Swappable, Word

# Words that an attack cannot swap, which tell the label as the swappable cues do, but more faintly.
ANCHORS = ["was", "his"]


def settings(**changes):
    return TrainingSettings(**tiny.SETTINGS.model_dump(exclude_unset=True) | changes)


def anchored():
    def anchor(case):
        label = int(case.label)
        return replace(
            case, text=case.text.replace(f" {ANCHORS[1 - label]} ", f" {ANCHORS[label]} ")
        )

    return [anchor(case) for case in tiny.cases()]


def survivors(model, cases):
    attack = AttackSettings(guard=False, substitutes=20, min_cosine=0.7, max_edits=4, patience=0)
    results = [attacks.attack(model, case.document(), attack, case.label) for case in cases[-20:]]
    return sum(result.status == "held" for result in results)


def test_fast_adversarial_training_hardens_a_model(bert):
    cases, design = anchored(), tiny.design(bert)
    natural = tiny.train("soft", design, data=cases)
    hard = settings(method="adversarial", natural_epochs=0, epochs=3, swaps=6)
    hardened = tiny.train("hard", ModelConfig(), hard, cases, start_from=natural.folder)
    assert survivors(hardened, cases) >= survivors(natural, cases) + 5
    assert (hardened.card.design, hardened.card.training.started_from) == (
        natural.card.design,
        "soft",
    )
    assert hardened.card.training.dev_score == hardened.card.training.dev_macro_f1[-1]


@pytest.mark.parametrize("method", ["adversarial", "algorithm-2"])
def test_hardening_resumes_to_the_same_weights(roberta, monkeypatch, method):
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    monkeypatch.setattr(neural, "refuse_collapse", lambda *_: None)
    chosen = settings(method=method, epochs=2, max_cases=32, swap_rounds=2, dropout=True)
    design, stops = tiny.design(roberta, architecture="flat"), [6]

    def stop_once(stage, done, total):
        if "loss" in stage and done in stops:
            raise Stopped(stops.pop())

    with pytest.raises(Stopped):
        tiny.train(f"{method}-a", design, chosen, progress=stop_once)
    resumed = tiny.train(f"{method}-a", design, chosen, progress=stop_once)
    assert resumed.sha256 == tiny.train(f"{method}-b", design, chosen).sha256
    assert "sample of about 32" in resumed.card.data.limits[0]


@pytest.fixture
def learned(monkeypatch):
    """Each epoch's rewordings."""
    by_epoch, examples = {}, augmented.Augmented.examples

    def watch(self, run, cases, epoch):
        found = examples(self, run, cases, epoch)
        by_epoch[epoch] = [(case, more) for case in found for more in case.rewordings]
        return found

    monkeypatch.setattr(augmented.Augmented, "examples", watch)
    return by_epoch


def test_algorithm_2_regenerates_a_fraction_after_the_natural_epochs(bert, learned):
    chosen = settings(method="algorithm-2", natural_epochs=2, share=0.05, recipe="typos")
    tiny.train("paper-way", tiny.design(bert), chosen)
    assert learned[0] == learned[1] == []
    assert all(3 <= len(learned[epoch]) <= 6 for epoch in (2, 3))
    assert {case.text for case, _ in learned[2]} != {case.text for case, _ in learned[3]}
    assert all(case.label == more.label and case.text != more.text for case, more in learned[2])


def test_a_ready_file_is_learned_unless_it_comes_from_scored_cases(
    bert, hierarchical, learned, tmp_path
):
    def train(name, cases):
        found = (
            attacks.attack(hierarchical, c.document(), AttackSettings(guard=False), c.label)
            for c in cases
        )
        (tmp_path / "results.jsonl").write_text(
            "\n".join(result.model_dump_json() for result in found)
        )
        chosen = settings(method="algorithm-2", epochs=3)
        tiny.train(name, tiny.design(bert), chosen, examples=tmp_path / "results.jsonl")

    train("ready", tiny.cases()[:4])
    assert sorted(more.label for _, more in learned[1]) == [0, 0, 1, 1]
    with pytest.raises(MootcourtError, match="development or test case"):
        train("leaky", tiny.cases()[-4:])


def test_back_translation_goes_by_sentence_is_cached_and_adds_no_duplicates(
    bert, learned, monkeypatch
):
    translated = []

    def translator(source, languages, run):
        def translate(texts):
            translated.extend(texts)
            return ["" if "Lost" in text else text.replace("judge", "bench") for text in texts]

        return translate

    monkeypatch.setattr(backtranslation, "Translator", translator)
    cases = [replace(case, text=f"{case.text} Lost by the judge.") for case in tiny.cases()]
    tiny.train("french", tiny.design(bert), settings(method="backtranslation", share=1), cases)
    assert len(translated) == 2 * 121
    assert 0 < len(learned[1]) < 120
    for case, more in learned[1]:
        assert more.text == case.text.replace("judge", "bench").replace(
            "by the bench.", "by the judge."
        )


def test_a_real_translation_model_runs(bert, learned, tmp_path):
    config = T5Config(
        vocab_size=200,
        d_model=8,
        d_ff=8,
        d_kv=4,
        num_layers=1,
        num_heads=1,
        decoder_start_token_id=0,
    )
    tiny.save_beside(bert, T5ForConditionalGeneration, config, tmp_path)
    both = {"to_french": str(tmp_path), "to_english": str(tmp_path)}
    tiny.train(
        "t5",
        tiny.design(bert),
        settings(method="backtranslation", natural_epochs=3, share=0.02, **both),
    )
    assert (home() / "translations.sqlite").stat().st_size > 0
    assert 3 in learned


def test_two_processes_learn_what_one_does(bert):
    def weights(processes):
        chosen = settings(
            method="adversarial", epochs=2, batch_size=7, processes=processes, gamma=0.1
        )
        return read_weights(tiny.train(f"in-{processes}", tiny.design(bert), chosen).folder)

    one, two = weights(1), weights(2)
    assert max(np.abs(one[name] - two[name]).mean() for name in one) < 0.005


def test_bfloat16_trains(bert, monkeypatch):
    monkeypatch.setattr(
        neural.Accelerator, "autocast", lambda _: torch.autocast("cpu", torch.bfloat16)
    )
    chosen = settings(method="adversarial", natural_epochs=3, swaps=1, gamma=0.1)
    assert tiny.train("half", tiny.design(bert), chosen).card.test_scores[0].accuracy >= 0.8


def test_a_long_case_keeps_few_activations_and_gets_the_same_gradient(bert, monkeypatch):
    network = Network(tiny.design(bert), bert, 2).eval()
    chunks = network.chunks(network.encoder.tokenizer.tokenize(tiny.text(1, 3000)).ids)

    def backward(batches_kept):
        monkeypatch.setattr(pretrained, "_CPU_BATCHES_KEPT", batches_kept)
        kept = []
        with torch.autograd.graph.saved_tensors_hooks(
            lambda t: kept.append(t.nbytes) or t, lambda t: t
        ):
            loss = network([chunks])[0, 0]
        tuned = [weight for weight in network.encoder.parameters() if weight.requires_grad]
        return sum(kept), torch.cat([g.flatten() for g in torch.autograd.grad(loss, tuned)])

    (all_bytes, plain), (few_bytes, checkpointed) = backward(1000), backward(1)
    assert few_bytes < all_bytes / 4
    assert torch.allclose(plain, checkpointed, atol=1e-6)


def test_the_paper_preset_yields_to_what_is_given():
    chosen = TrainingSettings(preset="paper", method="algorithm-2", epochs=5)
    assert (chosen.epochs, chosen.natural_epochs, chosen.learning_rate) == (5, 3, 1e-5)
    assert TrainingSettings.model_validate(json.loads(chosen.model_dump_json())) == chosen
    with pytest.raises(ValueError, match="no epoch for hardening"):
        TrainingSettings(method="adversarial", epochs=1)


@given(st.lists(st.tuples(st.integers(1, 3), st.integers(1, 3), st.floats(-1, 1)), max_size=8))
def test_swapping_tokens_keeps_the_other_words_in_place(words):
    ends = np.cumsum([0, *(old for old, _, _ in words)]).tolist()
    chunk = Swappable(
        np.arange(ends[-1], dtype=np.int32), [Word(a, b, [[a]]) for a, b in pairwise(ends)], room=20
    )
    swaps = [
        TokenSwap(w.first, w.after, [-1] * new)
        for w, (_, new, _) in zip(chunk.words, words, strict=True)
    ]
    swapped = chunk.with_best(swaps, [gain for *_, gain in words], 3)
    assert len(swapped.ids) <= 20
    assert all(swapped.ids[word.first] == word.synonyms[0][0] for word in swapped.words)
    assert (swapped.ids == -1).sum() <= 9
