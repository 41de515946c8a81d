import json
import shutil

import numpy as np
import pytest

from core.encoders import hub
from core.errors import MootcourtError
from core.judgment.calibration import fit_temperature
from core.judgment.folder import load_model
from core.judgment.metrics import evaluate
from tests.fakes import FakeClassifier


@pytest.fixture
def copy(hierarchical, tmp_path):
    return shutil.copytree(hierarchical.folder, tmp_path / "copy")


def change_card(folder, **changes):
    card = folder / "card.json"
    card.write_text(json.dumps(json.loads(card.read_text()) | changes))


def test_a_folder_holds_no_pickle_and_can_be_moved(hierarchical, copy):
    assert {file.suffix for file in copy.rglob("*.*")} == {".json", ".safetensors"}
    texts = ["It began later."]
    assert load_model(copy).score(texts) == pytest.approx(
        hierarchical.classifier.score(texts), abs=1e-5
    )


@pytest.mark.parametrize("version", [{"format_version": 3}, {"normaliser_version": 2}])
def test_a_newer_format_is_refused(copy, version):
    change_card(copy, **version)
    with pytest.raises(MootcourtError, match="newer mootcourt"):
        load_model(copy)


def test_damaged_or_foreign_weights_are_refused(copy, flat):
    shutil.copy(flat.folder / "weights.safetensors", copy)
    with pytest.raises(MootcourtError, match="damaged"):
        load_model(copy)
    (copy / "weights.safetensors").write_bytes(b"cut")
    with pytest.raises(MootcourtError, match="damaged"):
        load_model(copy)


def test_a_missing_encoder_is_named_with_how_to_supply_it(monkeypatch):
    def no_network(*arguments, **options):
        raise ConnectionError

    monkeypatch.setattr(hub.huggingface_hub, "list_repo_files", no_network)
    with pytest.raises(MootcourtError, match=r"nobody/encoder is not on this machine.*HF_HOME"):
        hub.pretrained_folder("nobody/encoder")


def test_a_label_is_a_name_or_an_index_but_never_a_guess(hierarchical):
    assert [hierarchical.card.label_index(label) for label in (" Grave", "0")] == [1, 0]
    numbered = hierarchical.card.model_copy(update={"labels": ("1", "2")})
    assert numbered.label_index("1") == 0
    with pytest.raises(MootcourtError, match="not one of the model's"):
        numbered.label_index("0")


def test_temperature_undoes_overconfidence():
    rng = np.random.default_rng(0)
    honest = rng.normal(0, 2, 5000)
    truth = (rng.random(5000) < 1 / (1 + np.exp(-honest))).astype(int)
    logits = np.stack([np.zeros(5000), 3 * honest], axis=1)
    assert fit_temperature(logits, truth) == pytest.approx(3, rel=0.06)


def test_scores_match_a_worked_example():
    scores = np.log([[0.15, 0.85], [0.15, 0.85], [0.65, 0.35], [0.65, 0.35]])
    found = evaluate(
        FakeClassifier(0, {}).card,
        "all",
        np.array([1, 1, 1, 0]),
        scores,
        None,
        np.array([1, 0, 0, 0], bool),
    )
    assert (found.accuracy, found.seen_in_training) == (0.75, 1)
    assert found.macro_f1 == pytest.approx((0.8 + 2 / 3) / 2)
    assert found.majority.macro_f1 == pytest.approx(3 / 7)
    assert found.calibration_error == pytest.approx(0.15)
    assert found.accuracy_interval == pytest.approx((0.3006, 0.9544), abs=1e-4)
