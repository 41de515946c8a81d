import io
import json
import zipfile

import pytest
import torch

from core.text.document import Document
from mootcourt.services.classification import predictions
from mootcourt.services.models import models

TEXT = "the hearing began later and the judge was large"


def probabilities(name):
    return predictions.predict(models.load(name), Document(TEXT)).outcome.probabilities


def test_a_model_moves_with_its_encoder_by_export_or_backup(
    hierarchical, summarizer, command, tmp_path, monkeypatch
):
    expected = probabilities("tiny") + probabilities("tiny-linear")
    for name in ("tiny", summarizer):
        command("models", "export", name, tmp_path / f"{name}.zip")
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "other"))
    assert command("models", "import", "moved", tmp_path / "tiny.zip").code == 0
    assert "selector" in command("models", "import", "sl", tmp_path / f"{summarizer}.zip").out
    assert "sl " in command("models", "compare").out
    command("backup", tmp_path / "all.zip")
    (tmp_path / "other").rename(tmp_path / "lost")
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "third"))
    command("restore", tmp_path / "all.zip")
    assert probabilities("moved") + probabilities("moved-linear") == pytest.approx(expected)
    assert command("models", "delete", "echr", "--yes").code == 1
    assert command("models", "delete", "moved", "--yes").code == 0
    assert "moved" not in models.model_folders()


def test_an_archive_cannot_run_code_or_reach_outside(
    hierarchical, bert, command, own_home, tmp_path
):
    def imported(files):
        with zipfile.ZipFile(tmp_path / "m.zip", "w") as archive:
            for name, content in files.items():
                archive.writestr(name, content)
        return command("models", "import", "m", tmp_path / "m.zip").err

    def files_of(folder):
        return {file.name: file.read_bytes() for file in folder.glob("*.*")}

    encoder, pickled = files_of(bert), io.BytesIO()
    torch.save({}, pickled)
    assert "can run code" in imported(
        {"config.json": encoder["config.json"], "pytorch_model.bin": pickled.getvalue()}
    )
    assert "did not come with it" in imported(files_of(hierarchical.folder))
    assert "damaged" in imported(encoder | {"model.safetensors": b"junk"})
    remote = json.loads(encoder["config.json"]) | {"auto_map": {"AutoModel": "evil.Model"}}
    harmful = {"evil.py": f"open({str(tmp_path / 'ran')!r}, 'w')", "../../ran": "", "/ran": ""}
    assert "no trained classifier" in imported(
        encoder | harmful | {"config.json": json.dumps(remote)}
    )
    assert list(tmp_path.rglob("ran")) == []
    assert [*own_home.glob("models/*"), *own_home.glob("encoders/*")] == []
