from dataclasses import replace

import pytest

from core.errors import MootcourtError
from core.progress import Stopped
from mootcourt.services.models import models
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact
from tests import tiny
from trainers import loop
from trainers.classifiers import task


def test_each_architecture_learns_and_stands_beside_its_baselines(model):
    overall, *subsets = model.card.test_scores
    assert overall.accuracy >= 0.9
    assert (overall.cases, overall.majority.accuracy) == (20, 0.5)
    assert (overall.linear is None) == (not model.card.design.has_encoder)
    assert [subset.subset for subset in subsets] == ["a", "b"]


def test_a_resumed_run_ends_with_the_same_weights(bert, monkeypatch):
    monkeypatch.setattr(loop, "_SECONDS_BETWEEN_CHECKPOINTS", 0)
    settings = tiny.SETTINGS.model_copy(update={"dropout": True, "tuned_chunks": 2})
    steps = []

    def stop_once(stage, done, total):
        if stage.startswith("Epoch"):
            steps.append(done)
            if len(steps) == 20:
                raise Stopped

    with pytest.raises(Stopped):
        tiny.train("resumed", tiny.design(bert), settings, progress=stop_once)
    assert "resumed" not in models.model_folders()
    resumed = tiny.train("resumed", tiny.design(bert), settings, progress=stop_once)
    assert steps == list(range(1, 61))
    assert resumed.sha256 == tiny.train("unbroken", tiny.design(bert), settings).sha256


def test_the_best_epoch_on_dev_is_kept(bert, monkeypatch):
    def weights_after(name, dev_scores):
        scores = iter(dev_scores)
        monkeypatch.setattr(task, "dev_score", lambda *_, **__: next(scores))
        return tiny.train(
            name, tiny.design(bert), tiny.SETTINGS.model_copy(update={"epochs": 3})
        ).sha256

    assert weights_after("a", [0.1, 0.9, 0.5]) == weights_after("b", [0.2, 0.3, 0.3])
    assert weights_after("c", [0.1, 0.5, 0.9]) != models.load("a").sha256


def test_collapse_to_one_class_fails_clearly(bert):
    alike = [replace(case, text="The same words.") for case in tiny.cases()]
    with pytest.raises(MootcourtError, match="collapsed"):
        tiny.train(
            "collapsed", tiny.design(bert), tiny.SETTINGS.model_copy(update={"epochs": 1}), alike
        )
    assert "collapsed" not in models.model_folders()


def test_without_splits_dev_is_held_out_and_no_score_is_claimed(bert):
    unsplit = [replace(case, split=None) for case in tiny.cases()]
    card = tiny.train("unsplit", tiny.design(bert, architecture="linear"), data=unsplit).card
    assert (card.training.cases, card.test_scores) == (136, ())


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"text": ""}, "empty"), ({"label": None}, "no label"), ({"split": "tset"}, "tset")],
)
def test_a_bad_case_is_named(bert, change, cause):
    first, *rest = tiny.cases()
    with pytest.raises(MootcourtError, match=f"case-0.*{cause}"):
        tiny.train("bad", tiny.design(bert), data=[replace(first, **change), *rest])


def test_nothing_is_overwritten_unasked(bert, hierarchical):
    with pytest.raises(MootcourtError, match="--replace"):
        tiny.train("tiny", tiny.design(bert))
    (artifacts.folder_for(Artifact.MODEL, "notes")).mkdir()
    with pytest.raises(MootcourtError, match="not a model"):
        tiny.train("notes", tiny.design(bert), replace=True)


@pytest.mark.parametrize("name", ["../up", "a/b", ".hidden", "", "echr", "mine-linear"])
def test_unsafe_or_reserved_names_are_refused(name):
    with pytest.raises(MootcourtError, match="name"):
        artifacts.folder_for(Artifact.MODEL, name)


def test_a_chunk_longer_than_the_encoder_is_refused(roberta):
    with pytest.raises(MootcourtError, match="at most 126 tokens"):
        tiny.train("long", tiny.design(roberta, chunk_tokens=127))
