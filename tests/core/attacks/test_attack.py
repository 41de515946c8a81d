import itertools
from functools import partial

import numpy as np
import pytest

from core.attacks.change import Change
from core.attacks.constraints.similarity import SentenceSimilarity
from core.attacks.perturbed import PerturbedText
from core.attacks.recipes import RECIPES, recipe_for
from core.attacks.search.state import SearchState
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.progress import Stopped
from core.text.document import Document
from core.text.edits import Edit, apply_edits
from mootcourt.services.attacks.attacks import attack
from mootcourt.services.classification.predictions import predict
from tests import tiny

unguarded = partial(AttackSettings, guard=False)
CASE = Document(f"5. {tiny.text(1, 14)}\r\n\r\n6. {tiny.text(1, 14, seed=1)}")


@pytest.mark.parametrize("recipe", ["guided", "paper", "typos"])
def test_a_flip_holds_and_changes_only_its_edits(model, recipe):
    result = attack(model, CASE, unguarded(recipe=recipe), traced=True)
    assert (result.status, result.before.label) == ("flipped", 1)
    again = predict(model, Document(result.adversarial_text)).outcome
    assert again.label == result.after.label == 0
    assert result.edits[-1].probabilities == pytest.approx(again.probabilities, abs=1e-4)
    assert apply_edits(CASE.text, [edit.edit for edit in result.edits]) == result.adversarial_text
    assert all(CASE.text[e.start : e.end] == e.original != e.replacement for e in result.edits)
    assert all((edit.start, edit.end) in CASE.words for edit in result.edits)


def test_the_same_settings_give_the_same_edits(model):
    first, second = (attack(model, CASE, unguarded()) for _ in range(2))
    assert first.edits == second.edits != []
    assert first.made_with == second.made_with


def test_guided_leaves_no_needless_edit(model):
    edits = [edit.edit for edit in attack(model, CASE, unguarded()).edits]
    without_each = [[other for other in edits if other != edit] for edit in edits]
    scores = model.classifier.read(CASE.text).score_edits(without_each)
    assert (scores[:, 0] - scores[:, 1] <= 1e-3).all()


def test_the_edit_limit_ends_in_held(linear):
    result = attack(linear, Document(tiny.text(1, 200)), unguarded(max_edits=2))
    assert (result.status, result.reached_limit, len(result.edits)) == ("held", True, 2)


@pytest.mark.parametrize("recipe", ["guided", "paper"])
@pytest.mark.parametrize("budget", [1, 2, 50])
def test_a_spent_budget_is_never_robustness(linear, hierarchical, recipe, budget):
    for model in [linear, hierarchical][: 1 if budget == 50 else 2]:
        settings = unguarded(recipe=recipe, max_queries=budget)
        result = attack(model, Document(tiny.text(1, 300)), settings)
        assert result.status == "out_of_budget"
        assert result.queries <= budget


def test_a_time_limit_and_a_stop_are_out_of_budget(hierarchical):
    assert attack(hierarchical, CASE, unguarded(max_seconds=1e-9)).status == "out_of_budget"

    def stop(stage, done, total):
        if stage == "Trying changes":
            raise Stopped

    assert attack(hierarchical, CASE, unguarded(), progress=stop).status == "out_of_budget"


def test_without_patience_a_failing_search_goes_on(hierarchical, monkeypatch):
    adopt, tries = SearchState.adopt_if_better, itertools.count()
    monkeypatch.setattr(
        SearchState, "adopt_if_better", lambda *given: next(tries) > 3 and adopt(*given)
    )
    document = Document(tiny.text(1, 200))
    impatient, patient = (
        attack(hierarchical, document, unguarded(patience=patience)) for patience in (1, 0)
    )
    assert (impatient.status, impatient.edits) == ("held", [])
    assert patient.status == "flipped" or len(patient.edits) == 50


def test_a_wrong_prediction_is_not_attacked(hierarchical):
    result = attack(hierarchical, CASE, unguarded(), label="Calm")
    assert (result.status, result.edits, result.adversarial_text) == (
        "already_wrong",
        [],
        CASE.text,
    )


@pytest.mark.parametrize("text", ["Dismissed.", "the", "漢字", "Qwzx"])
def test_a_one_word_case_gets_a_result(model, text):
    assert attack(model, Document(text), unguarded()).status in ("flipped", "held")


def test_only_words_that_the_model_reads_are_edited(flat):
    document = Document(tiny.text(1, 500))
    result = attack(flat, document, unguarded())
    assert min(edit.start for edit in result.edits) >= predict(flat, document).read.start > 2000


def test_edits_are_announced_as_they_are_found(hierarchical):
    heard = []
    result = attack(hierarchical, CASE, unguarded(), on_edits=lambda *found: heard.append(found))
    assert heard[-1] == (result.edits, result.after)


def test_similarity_is_judged_on_a_window_against_the_original():
    seen = []

    def encode(texts):
        seen.extend(texts)
        return np.array([[0.0, 1.0] if "comet" in text else [1.0, 0.0] for text in texts])

    def swap(start, end, word):
        return Change((Edit(start, end, word),), "synonym", "unguarded")

    text = PerturbedText(Document("a b c guilty d e f"), (swap(4, 5, "C"),))
    swaps = [swap(6, 12, "comet"), swap(6, 12, "culpable")]
    assert SentenceSimilarity(encode, window=3, threshold=0.5).filter(text, swaps) == swaps[1:]
    assert seen == ["c guilty d", "C comet d", "C culpable d"]


@pytest.mark.parametrize(
    ("settings", "level"),
    [
        ({}, "immaterial"),
        ({"changes": "wording"}, "wording"),
        ({"guard": False}, "unguarded"),
        ({"recipe": "random"}, "immaterial"),
        ({"recipe": "textfooler", "guard": True, "changes": "wording"}, "wording"),
        ({"recipe": "typos", "guard": True}, "unguarded"),
    ],
)
def test_the_level_that_settings_allow(settings, level):
    assert recipe_for(AttackSettings(**settings)).level == level


@pytest.mark.parametrize(
    ("settings", "cause"),
    [({"guard": False}, "without the legal guard"), ({"recipe": "strict"}, "only swaps words")],
)
def test_a_level_that_cannot_be_kept_is_refused(settings, cause):
    with pytest.raises(MootcourtError, match=cause):
        recipe_for(AttackSettings(changes="immaterial", **settings))


def test_the_help_names_every_recipe_of_our_own():
    named = AttackSettings.model_fields["recipe"].description
    assert all(name in named for name in RECIPES if not name.startswith("textattack"))
