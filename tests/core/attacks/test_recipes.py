from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from transformers import AutoConfig, BertForMaskedLM

from core.attacks.change import Change
from core.attacks.constraints.part_of_speech import PartOfSpeech
from core.attacks.goal import Goal
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import RECIPES, Suggestions
from core.attacks.resources.language_model import MaskedLanguageModel
from core.attacks.settings import AttackSettings
from core.attacks.transformations.suggestions import SuggestionSwap
from core.attacks.transformations.typos import slips
from core.datasets.cases import DataNotes
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.progress import ignore_progress
from core.text.document import Document
from core.text.edits import Edit
from mootcourt.services.attacks.attacks import attack
from mootcourt.services.classification import training
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.models import models
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from tests import tiny


@pytest.fixture(scope="module")
def tiny_language_model(bert, tmp_path_factory):
    folder = tmp_path_factory.mktemp("language-model")
    tiny.save_beside(bert, BertForMaskedLM, AutoConfig.from_pretrained(bert), folder)
    return str(folder)


@pytest.mark.parametrize("recipe", ["textfooler", "bae", "bert-attack", "a2t"])
def test_published_recipes_reach_the_end_of_a_long_case(
    flat, recipe, tiny_language_model, monkeypatch
):
    if isinstance(source := RECIPES[recipe].substitutes, Suggestions):
        source = source.model_copy(update={"model": tiny_language_model})
        monkeypatch.setitem(
            RECIPES, recipe, RECIPES[recipe].model_copy(update={"substitutes": source})
        )
    document = Document(tiny.text(1, 3000))
    result = attack(flat, document, AttackSettings(recipe=recipe, max_edits=2))
    assert result.edits
    assert min(edit.start for edit in result.edits) > len(document.text) - 400


def test_the_language_models_window_is_centred_on_the_word():
    asked = []
    swap = SuggestionSwap(lambda *q: asked.append(q) or ["w1500", "x"], 5, hides_the_word=True)
    document = Document(" ".join(f"w{number}" for number in range(3000)))
    assert swap.substitutes(PerturbedText(document), document.words[1500]) == ["x"]
    ((before, word, after, _),) = asked
    assert (before.split()[0], word, after.split()[-1]) == ("w1460", None, "w1540")


def test_combinations_of_pieces_are_bounded(tiny_language_model):
    model = MaskedLanguageModel(tiny_language_model, None, ignore_progress)
    assert model.suggest("The ", "usufructuary", " pleaded unconscionability.", 48) == []
    assert len(model.suggest("The ", "fee", " was paid.", 48)) <= 48


def test_a2t_keeps_to_its_share_and_needs_gradients(hierarchical, linear):
    assert [RECIPES["a2t"].edit_limit(words) for words in (10, 200)] == [4, 20]
    with pytest.raises(MootcourtError, match="gradient"):
        attack(linear, Document(tiny.text(1, 20)), AttackSettings(recipe="a2t"))


def test_part_of_speech():
    text, words = PerturbedText(Document("a decision")), ["verdict", "decide", "decisive"]
    swaps = [Change((Edit(2, 10, word),), "synonym", "unguarded") for word in words]
    assert PartOfSpeech(nouns_as_verbs=False).prefilter(text, swaps) == swaps[:1]
    assert PartOfSpeech(nouns_as_verbs=True).prefilter(text, swaps) == swaps[:2]


def test_typing_and_scanning_slips():
    assert {"clam", "claiim", "cliam", "claum", "clairn", "c1aim"} <= set(slips("claim"))


@given(st.text("abcdeilmnorw", min_size=4, max_size=12))
def test_a_slip_is_small_and_keeps_the_first_letter(word):
    assert all(s != word and s[0] == word[0] and abs(len(s) - len(word)) <= 1 for s in slips(word))


def test_random_follows_its_seed_and_not_the_model(hierarchical, linear):
    def edits(model, seed):
        settings = AttackSettings(recipe="random", guard=False, seed=seed, max_edits=3)
        return attack(model, Document(tiny.text(1, 200)), settings).edits

    assert edits(hierarchical, 1) == edits(linear, 1) != edits(linear, 2)


def test_an_attack_can_aim_at_one_of_several_labels():
    third = [
        replace(c, label="2", text=c.text.replace("big", "huge").replace("later", "afterwards"))
        for c in tiny.cases()
        if c.label == "0"
    ]
    source = Data(tiny.cases() + third, DataNotes(name="three"), ("calm", "grave", "third", "none"))
    plan = training.Plan(source, ModelConfig(architecture="linear"), tiny.SETTINGS)
    training.train(plan, artifacts.folder_for(Artifact.MODEL, "three"), False, ignore_progress)
    model, document = models.load("three"), Document(tiny.text(1, 40))
    for target in ("calm", "third"):
        result = attack(model, document, AttackSettings(guard=False, target=target))
        assert (result.status, result.after.label_name) == ("flipped", target)
    with pytest.raises(MootcourtError, match="already gives"):
        attack(model, document, AttackSettings(guard=False, target="grave"))


def test_a_search_does_not_stop_within_rounding_of_the_boundary():
    assert Goal(0).is_met(np.log([[0.49999, 0.50001], [0.499, 0.501]])).tolist() == [False, True]
