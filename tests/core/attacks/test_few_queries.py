import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mootcourt
from core.attacks.attack import run_attack
from core.attacks.own_parts import OwnParts
from core.attacks.recipes import find_recipe
from core.attacks.search.few_queries import most_queries
from core.attacks.settings import AttackSettings
from core.text.document import Document
from tests.fakes import FakeClassifier

DOCUMENT = Document(" ".join(f"old{n}x" for n in range(120)))


def renewals(text):
    return [(start, start + 3, "new") for start, _ in DOCUMENT.words]


def attack(model, guide=None):
    kinds = OwnParts([renewals]).own_transformations()
    return run_attack(
        model, DOCUMENT, None, find_recipe("few-queries"), kinds, [], AttackSettings(), guide=guide
    )


def weighing(bias, weights):
    return FakeClassifier(bias, {f"new{n}x": weight for n, weight in weights.items()})


@given(st.sets(st.integers(0, 119), min_size=1, max_size=2))
def test_labels_alone_find_just_the_changes_that_matter(needed):
    def answer(texts):
        return [all(f"new{n}x" in text for n in needed) for text in texts]

    result = attack(mootcourt.wrap(answer, ["no", "yes"]).classifier)
    assert result.status == "flipped"
    assert {edit.start for edit in result.edits} == {DOCUMENT.words[n].start for n in needed}


def test_probabilities_teach_it_which_changes_to_keep_together():
    weights = dict(enumerate(np.random.default_rng(0).normal(size=120)))
    result = attack(weighing(-30, weights))
    assert result.status == "flipped"


@pytest.mark.parametrize(("sign", "most"), [(1, 40), (-1, most_queries(8))])
def test_a_guide_saves_queries_and_a_wrong_one_decides_nothing(sign, most):
    weights = {n: -0.5 if n % 30 else 4 for n in range(120)}
    result = attack(weighing(-14, weights), weighing(0, {n: sign * w for n, w in weights.items()}))
    assert result.queries <= most
    assert (result.status == "flipped") == (result.after.label == 1)
    assert sign < 0 or len(result.changes) == 4


def test_a_model_that_never_moves_holds_within_the_stated_queries():
    result = attack(weighing(-1, {}))
    assert (result.status, result.edits, result.queries <= most_queries(8)) == ("held", [], True)
