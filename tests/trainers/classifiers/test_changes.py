"""Hardening against the guard's own changes."""

from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mootcourt
from core.attacks.recipes import recipe_for
from core.attacks.settings import AttackSettings
from core.datasets.cases import DataNotes
from core.judgment.config import ModelConfig
from core.text.document import Document
from core.text.edits import apply_edits
from mootcourt.services.attacks.attacks import library_for
from mootcourt.services.datasets.samples import sample_cases
from tests import tiny
from trainers.classifiers import adversarial
from trainers.classifiers.changeable import Changeable
from trainers.classifiers.method import TrainingExample
from trainers.classifiers.natural import Encoded
from trainers.classifiers.settings import TrainingSettings

CASE = Document(sample_cases()["Detention on remand"])
LIBRARY = library_for(DataNotes(name=""))
FORMULA = "The applicant was represented before the Court by a lawyer."


def offered(library=LIBRARY, **settings):
    chosen = AttackSettings(**settings)
    return [
        c
        for kind in recipe_for(chosen).transformations(library, chosen)
        for c in kind.changes(CASE)
    ]


def test_a_third_is_held_out_and_training_never_sees_it():
    def pairs(portion):
        rewrites = replace(LIBRARY, portion=portion).guard_lists().phrasebook.rewrites
        return sum(len(rewrite.targets) for rewrite in rewrites)

    assert 0.25 < pairs("held out") / pairs("all") < 0.42
    learned, held_out = (
        set(offered(replace(LIBRARY, portion="training"))),
        set(offered(held_out=True)),
    )
    assert {"phrase", "added sentence"} <= {change.kind for change in held_out}
    assert not learned & held_out
    assert learned | held_out == set(offered())


@pytest.fixture(scope="module")
def changeable(hierarchical):
    tokenizer, changes = hierarchical.classifier.tokenizer, offered()
    return tokenizer, changes, Changeable(tokenizer, tokenizer.tokenize(CASE.text), changes)


@given(st.data())
def test_a_change_made_to_tokens_is_that_change_made_to_the_text(changeable, data):
    tokenizer, changes, tokens = changeable
    number = data.draw(st.integers(0, len(changes) - 1))
    made = tokens.with_best(np.eye(len(changes))[number])
    assert (
        made.tolist()
        == tokenizer.tokenize(apply_edits(CASE.text, changes[number].edits)).ids.tolist()
    )


def test_a_linear_model_unlearns_a_stock_sentence_that_told_the_label():
    def with_a_formula(number, case):
        label = int(case.label)
        opening = "The applicant was born in 1970." + f" {FORMULA}" * (1 - label)
        return replace(case, text=f"{opening}\n\n{tiny.text(label, 12, number).capitalize()}")

    def flips(method):
        design, settings = ModelConfig(architecture="linear"), TrainingSettings(method=method)
        model = tiny.train("formula", design, settings, cases, replace=True)
        grave = [c.text.replace("1970.", f"1970. {FORMULA}") for c in cases[-20:] if c.label == "1"]
        return [prediction.label for prediction in mootcourt.predict(grave, model)].count("calm")

    cases = [with_a_formula(*numbered) for numbered in enumerate(tiny.cases())]
    assert flips("natural") >= 8, "of 10: the formula must mislead it at first"
    assert flips("adversarial") == 0


def test_a_step_makes_the_changes_that_harm_a_network(monkeypatch):
    monkeypatch.setattr(adversarial, "_RANDOM_CASES", 0)
    network = mootcourt.load("echr").classifier.network
    run = SimpleNamespace(network=network, settings=TrainingSettings())
    tokens = network.encoder.tokenizer.tokenize(CASE.text)
    batch = [TrainingExample.of(network, tokens, 1, 2, offered())]
    clean = Encoded(run, batch)
    changed = Encoded(run, adversarial._changed(run, batch, clean, np.random.default_rng(0)))
    assert (clean.logits().argmax(), changed.logits().argmax()) == (1, 0)
