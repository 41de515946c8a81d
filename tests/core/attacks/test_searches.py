"""The searches, on a classifier whose answers are known."""

import pytest

from core.attacks.attack import run_attack, trace
from core.attacks.change import Change
from core.attacks.constraints.base import Constraint
from core.attacks.recipes import RECIPES
from core.attacks.settings import AttackSettings
from core.attacks.transformations.base import Transformation, WordSwap
from core.progress import ignore_progress
from core.text.document import Document
from mootcourt.presentation.attack_wording import describe_result, status_name
from tests.fakes import FakeClassifier

CASE = "red green blue. red again. amber last."


class Everywhere(Transformation):
    """Each pair is one change, however often its first word occurs."""

    def __init__(self, *pairs):
        self.pairs = pairs

    def changes(self, document):
        for old, new in self.pairs:
            words = [word for word in document.words if document[word] == old]
            yield Change(tuple(word.to(new) for word in words), "colour", "wording")


class Upper(WordSwap):
    def covers(self, word):
        return True

    def substitutes(self, text, word):
        return [text.document[word].upper()]


def attack(model, transformation, recipe="guided", constraints=(), **settings):
    chosen = AttackSettings(**settings)
    return run_attack(
        model, Document(CASE), None, RECIPES[recipe], [transformation], constraints, chosen
    )


@pytest.mark.parametrize("recipe", ["guided", "black-box", "random", "paper", "textfooler"])
@pytest.mark.parametrize("transformation", [Upper(), Everywhere(("red", "RED"), ("blue", "BLUE"))])
def test_every_search_finds_a_flip_that_takes_two_words(recipe, transformation):
    result = attack(FakeClassifier(2.5, {"RED": -1, "BLUE": -1}), transformation, recipe)
    assert (result.status, result.after.label_name) == ("flipped", "no")
    assert (result.adversarial_text.count("RED"), result.adversarial_text.count("BLUE")) == (2, 1)


def test_a_change_is_made_whole_and_counts_once():
    model = FakeClassifier(1.5, {"RED": -1})
    result = attack(model, Everywhere(("red", "RED"), ("blue", "BLUE")), max_edits=1)
    assert (result.status, result.adversarial_text) == ("flipped", CASE.replace("red", "RED"))
    assert [(e.change, e.kind, e.level) for e in result.edits] == [(0, "colour", "wording")] * 2
    traced = trace(model, Document(CASE), result, ignore_progress)
    assert [e.probabilities for e in traced.edits] == [
        pytest.approx(result.after.probabilities)
    ] * 2


def test_a_needless_change_is_taken_back():
    # The first is the best alone, but the other two do without it.
    weights = {"GREEN": -1.2, "red GREEN BLUE": 1.1, "BLUE": -1.1, "AMBER": -1.1}
    pairs = [(word, word.upper()) for word in ("green", "blue", "amber")]
    result = attack(
        FakeClassifier(2.1, weights | {"GREEN BLUE. red again. AMBER": 0.05}), Everywhere(*pairs)
    )
    assert result.status == "flipped"
    assert len(result.changes) == 2


def test_changes_that_gain_only_together_are_found_in_turn():
    weights = {"GREEN": -0.6, "GREEN BLUE": -5}
    result = attack(FakeClassifier(2, weights), Everywhere(("blue", "BLUE"), ("green", "GREEN")))
    assert [change.swap for change in result.changes] == [("green", "GREEN"), ("blue", "BLUE")]
    assert result.status == "flipped"


def test_an_early_change_gives_way_to_a_better_rival():
    weights = {"emerald": -1, "BLUE": -0.3, "lime BLUE": -9}
    pairs = ("green", "emerald"), ("green", "lime"), ("blue", "BLUE")
    result = attack(FakeClassifier(3, weights), Everywhere(*pairs))
    assert (result.status, result.adversarial_text[:13]) == ("flipped", "red lime BLUE")


def test_a_constraint_is_obeyed():
    class NoRed(Constraint):
        def filter(self, text, changes):
            return [change for change in changes if change.edits[0].replacement != "RED"]

    model = FakeClassifier(1, {"RED": -9, "BLUE": -0.5})
    result = attack(model, Everywhere(("red", "RED"), ("blue", "BLUE")), constraints=[NoRed()])
    assert (result.status, result.reached_limit) == ("held", False)
    assert [change.swap for change in result.changes] == [("blue", "BLUE")]


def test_a_search_that_ends_at_its_limit_says_so():
    model = FakeClassifier(2.5, {"RED": -1, "BLUE": -1})
    result = attack(model, Everywhere(("red", "RED"), ("blue", "BLUE")), max_edits=1)
    assert (result.status, result.reached_limit) == ("held", True)
    assert status_name(result) == "Stopped at its limit"
    assert "allowed no more changes" in describe_result(result)


def test_a_changed_label_is_never_called_held():
    result = attack(FakeClassifier(0.004, {"BLUE": -0.0044}), Everywhere(("blue", "BLUE")))
    assert (result.status, result.before.label, result.after.label) == ("flipped", 1, 0)
    assert "from yes (50.10%) to no (50.01%)" in describe_result(result)
