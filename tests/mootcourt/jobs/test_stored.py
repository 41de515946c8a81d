"""What is stored stays whole and private, and what is deleted is gone."""

import errno
import os
import shutil
import stat
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import torch
from filelock import FileLock
from safetensors.torch import load_file

from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.progress import Stopped, ignore_progress
from db import jobs
from mootcourt.jobs import control, removal
from mootcourt.jobs.kinds import RunCampaign, TrainClassifier
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.models import models
from mootcourt.services.storage import backups, database, runs
from mootcourt.services.storage.kinds import Artifact
from tests import tiny

LINEAR = TrainClassifier(name="m", data="toy", design=ModelConfig(architecture="linear"))
CAMPAIGN = RunCampaign(
    name="c", data="toy", model="m", settings=AttackSettings(guard=False), cases=2
)


def killed_in(call):
    """Runs some code in a process of its own, which ends at once where `die` is called."""
    program = f"""
import os
from pathlib import Path
from mootcourt.services.storage import backups
from mootcourt.services.datasets import dataset_import
def die(*_): os._exit(9)
{call}"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 9


def test_a_backup_follows_links_and_keeps_empty_folders(stocked, command, tmp_path, monkeypatch):
    (stocked / "datasets").rename(tmp_path / "elsewhere")
    (stocked / "datasets").symlink_to(tmp_path / "elsewhere")
    (tmp_path / "elsewhere/loop").symlink_to(stocked)
    (stocked / "reports/begun/models").mkdir(parents=True)
    assert command("backup", tmp_path / "all.zip").code == 0
    (tmp_path / "elsewhere").rename(tmp_path / "unplugged")
    assert "links to nothing" in command("backup", tmp_path / "other.zip").err
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "new"))
    assert "nothing to back up" in command("backup", tmp_path / "other.zip").err
    assert command("restore", tmp_path / "all.zip").code == 0
    assert "160 cases" in command("data", "list").out
    assert (tmp_path / "new/reports/begun/models").is_dir()
    assert not list(tmp_path.glob("*other.zip*"))


def test_a_backup_that_fails_or_overlaps_leaves_no_file(stocked, tmp_path):
    (folder := tmp_path / "out").mkdir()

    def overlap(stage, done, total):
        if stage == "Copying files":
            backups.back_up(folder / "a.zip", ignore_progress)

    with pytest.raises(MootcourtError, match="Another backup"):
        backups.back_up(folder / "a.zip", overlap)
    assert list(folder.iterdir()) == []
    (folder / ".a.zip.killed.partial").touch()
    backups.back_up(folder / "a.zip", ignore_progress)
    assert list(folder.iterdir()) == [folder / "a.zip"]


def test_a_damaged_or_killed_restore_can_be_run_again(stocked, command, tmp_path, monkeypatch):
    command("backup", file := tmp_path / "all.zip")
    monkeypatch.setenv("MOOTCOURT_HOME", str(tmp_path / "new"))
    whole = file.read_bytes()
    with zipfile.ZipFile(tmp_path / "other.zip", "w") as archive:
        archive.writestr("backup.json", '{"format_version": 1, "home": "/"}')
    for damaged in (
        whole[:9000],
        whole[:200] + b"\xff" * 300 + whole[500:],
        (tmp_path / "other.zip").read_bytes(),
    ):
        (tmp_path / "bad.zip").write_bytes(damaged)
        assert "is damaged" in command("restore", tmp_path / "bad.zip").err
    killed_in(f"backups._follow_encoders = die; backups.restore(Path({str(file)!r}), print)")
    assert command("restore", file).code == 0
    assert not list((tmp_path / "new").glob(".scratch*"))


def test_the_home_folder_is_private_and_a_killed_import_leaves_no_case(own_home, command, table):
    killed_in(
        "import sys; from mootcourt.cli import main; dataset_import.publish = die\n"
        f"sys.argv[1:] = 'data', 'import', 'toy', {str(table)!r}; main()"
    )
    assert stat.S_IMODE(own_home.stat().st_mode) == 0o700
    assert list(own_home.rglob("cases.jsonl"))
    own_home.chmod(0o755)
    command("jobs", "list")
    assert (list(own_home.rglob("cases.jsonl")), stat.S_IMODE(own_home.stat().st_mode)) == (
        [],
        0o700,
    )


def test_damage_is_never_taken_for_the_whole(stocked, command):
    LINEAR.run(ignore_progress)
    (seen := stocked / "models/m/seen.safetensors").write_bytes(seen.read_bytes()[:20])
    assert "are damaged" in command("evaluate", "toy", "--model", "m").err
    lines = (cases := stocked / "datasets/toy/cases.jsonl").read_text().splitlines(keepends=True)
    cases.write_text("".join(lines[:150]))
    assert "only 150 of 160" in command("evaluate", "toy", "--model", "m").err
    database.engine().dispose()
    database._opened.cache_clear()
    (stocked / database.DATABASE).write_bytes(b"")
    assert "has been emptied" in command("users", "list").err


@pytest.mark.parametrize(
    ("number", "words"), [(errno.ENOSPC, "disk is full"), (errno.EROFS, "read-only")]
)
def test_a_disks_failure_is_said_in_words(own_home, command, table, monkeypatch, number, words):
    def fail(path, *_, **__):
        raise OSError(number, os.strerror(number), str(path))

    monkeypatch.setattr(Path, "mkdir", fail)
    error = command("data", "import", "toy", table).err
    assert (words in error, "Errno" in error) == (True, False)


def test_deleting_takes_the_texts_of_unfinished_training_along(stocked):
    def stop(stage, done, total):
        if stage.startswith("Epoch"):
            raise Stopped

    def begin(name):
        settings = tiny.SETTINGS.model_copy(update={"method": "backtranslation"})
        design = tiny.design(stocked / "encoders/small")
        with pytest.raises(Stopped):
            (work := TrainClassifier(name=name, data="toy", design=design, settings=settings)).run(
                stop
            )
        with runs.open_translations() as cache:
            cache.add([(b"key", "a secret")])
        return work

    def is_clean():
        return (
            not list(stocked.glob("training/*/"))
            and b"a secret" not in (stocked / runs.TRANSLATIONS).read_bytes()
        )

    control.cancel(COMMAND_LINE, number := control.launch(COMMAND_LINE, begin("a")))
    assert not is_clean()
    control.remove(COMMAND_LINE, number)
    assert is_clean()
    begin("b")
    with FileLock(next(stocked.glob("training/*/")).with_suffix(".lock")):
        runs.discard(lambda purpose: True)
    assert list(stocked.glob("training/*/"))
    removal.remove(COMMAND_LINE, Artifact.DATA_SET, "toy")
    assert is_clean()


@pytest.mark.parametrize("has_begun", [False, True])
def test_a_stopped_job_never_goes_back_to_anothers_campaign(stocked, has_begun):
    LINEAR.run(ignore_progress)
    control.cancel(COMMAND_LINE, number := control.launch(COMMAND_LINE, CAMPAIGN))
    if has_begun:
        CAMPAIGN.run(ignore_progress)
        with database.writing() as session:
            jobs.change(session, attempt=1)
        removal.remove(COMMAND_LINE, Artifact.CAMPAIGN, "c")
    CAMPAIGN.run(ignore_progress)
    with pytest.raises(MootcourtError, match="cannot be resumed"):
        control.resume(COMMAND_LINE, number)


def test_a_campaign_that_can_attack_nothing_is_refused_or_fails(stocked, tmp_path):
    LINEAR.run(ignore_progress)
    (table := tmp_path / "a.csv").write_text("text,label\nIt was late.,won\nIt was not.,lost")
    with pytest.raises(MootcourtError, match=r"\(lost, won\) are not the model's \(0, 1\)"):
        control.launch(COMMAND_LINE, CAMPAIGN.model_copy(update={"data": str(table)}))
    table.write_text("text,label\n§,0\n12,1")
    with pytest.raises(MootcourtError, match="Not one case"):
        CAMPAIGN.model_copy(update={"data": str(table)}).run(ignore_progress)


def test_an_encoder_needs_its_tokenizer_and_is_exported_with_its_weights(
    stocked, command, tmp_path
):
    encoder = stocked / "encoders/small"
    torch.save(load_file(encoder / "model.safetensors"), encoder / "pytorch_model.bin")
    (encoder / "model.safetensors").unlink()
    model = tiny.train("pickled", tiny.design(encoder))
    command("models", "export", "pickled", tmp_path / "m.zip")
    assert command("models", "import", "moved", tmp_path / "m.zip").code == 0
    moved = models.load("moved").classifier.score(["it began later"])
    assert moved == pytest.approx(model.classifier.score(["it began later"]))

    bare = shutil.copytree(encoder, tmp_path / "bare", ignore=shutil.ignore_patterns("token*"))
    with pytest.raises(MootcourtError, match="tokenizer"):
        tiny.train("blind", tiny.design(bare))
