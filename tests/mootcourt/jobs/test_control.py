import os
import threading
from pathlib import Path

import pytest

from core.errors import MootcourtError
from core.judgment.config import ModelConfig
from core.progress import ignore_progress
from core.robustness.settings import ReportSettings
from core.text.files import File
from db import jobs
from mootcourt.jobs import child, control, kinds, removal
from mootcourt.jobs.kinds import TrainClassifier, work_from
from mootcourt.jobs.machine import Machine, taking_gpus
from mootcourt.services.accounts.roles import COMMAND_LINE, NotAllowed
from mootcourt.services.datasets import fictional
from mootcourt.services.models import models
from mootcourt.services.storage import uploads
from mootcourt.services.storage.database import writing
from mootcourt.services.storage.kinds import Artifact
from tests.stores import person
from trainers.classifiers.settings import TrainingSettings
from trainers.summaries.settings import SummarySettings

LINEAR = TrainClassifier(name="new", data="toy", design=ModelConfig(architecture="linear"))


@pytest.mark.parametrize(
    "change",
    [
        {"name": "../new"},
        {"name": "echr"},
        {"name": None, "output": Path("/tmp/new")},
        {"data": "../datasets/toy"},
        {"data": "/etc/hostname"},
        {"corpus": "echr"},
        {"replace": True},
        {"examples": Path("/etc/hostname")},
        {"directory": Path("/")},
        {"design": ModelConfig(), "start_from": "/tmp"},
        *(
            {"design": ModelConfig(encoder=name)}
            for name in ["/tmp", "../..", "a/..", "~", "a/b/c"]
        ),
        {"design": ModelConfig(), "settings": TrainingSettings(to_french="/tmp")},
        {"settings": TrainingSettings(method="backtranslation")},
    ],
)
def test_a_page_cannot_reach_outside_the_home_folder_or_queue_bad_settings(stocked, change):
    with pytest.raises(MootcourtError):
        control.launch(person("admin", "admin"), LINEAR.model_copy(update=change))
    assert control.listed(COMMAND_LINE, None) == []


def test_lists_and_uploads_are_confined_too(stocked):
    actor, settings = person("r", "researcher"), ReportSettings(encoders=("minilm", "/tmp"))
    with pytest.raises(MootcourtError, match="not the name"):
        control.launch(actor, kinds.ReportRobustness(name="r", data=("toy",), settings=settings))
    stored = uploads.paths(uploads.store([File("../../a.csv", b""), File("C:\\x\\b.zip", b"")]))
    assert [(path.name, path.parents[2]) for path in stored] == [
        (n, stocked / "uploads") for n in ("a.csv", "b.zip")
    ]
    with pytest.raises(MootcourtError, match="cannot be a file's name"):
        uploads.store([File("..", b"")])


def test_a_stored_job_keeps_what_was_left_unset():
    work = kinds.TrainSummarizer(name="a", data="b", settings=SummarySettings(preset="smoke"))
    again = work_from(work.as_json())
    assert (again, again.design.model_fields_set, again.settings.max_cases) == (work, set(), 20)


def test_researchers_control_only_their_own_jobs(database, stocked):
    ana, bo = person("ana", "researcher"), person("bo", "researcher")
    large = LINEAR.model_copy(update={"design": ModelConfig(encoder="bert")})
    assert control.estimate(ana, large) > control.estimate(ana, LINEAR) > 0
    number = control.launch(ana, LINEAR)
    with pytest.raises(MootcourtError, match="already making new"):
        control.launch(bo, LINEAR)
    with pytest.raises(NotAllowed):
        control.cancel(bo, number)
    with pytest.raises(MootcourtError, match=f"Job {number} uses toy"):
        removal.remove(COMMAND_LINE, Artifact.DATA_SET, "toy")
    control.cancel(ana, number)
    with writing() as session:
        assert jobs.claim(session, number, "late") is None
    control.resume(person("admin", "admin"), number)
    with writing() as session:
        first = jobs.claim(session, number, "first")
        assert jobs.claim(session, number, "second") is None
        jobs.change(session, state="queued")
    with writing() as session:
        assert jobs.claim(session, number, "second").attempt == 2
        assert not jobs.change_own(session, first, state="done")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_said_plainly_and_lists_no_model(stocked, monkeypatch):
    write, news = Path.write_bytes, []
    monkeypatch.chdir(stocked)
    with monkeypatch.context() as patch:
        patch.setattr(
            Path,
            "write_bytes",
            lambda p, data: write(Path("/dev/full") if "seen" in p.name else p, data),
        )
        child.run(LINEAR.as_json(), news.append)
    assert (news[-1]["state"], news[-1]["message"][:17]) == ("failed", "The disk is full.")
    assert "new" not in models.model_folders()
    child.run(LINEAR.as_json(), news.append)
    assert "The model new was trained on it" in next(
        removal.consequences(COMMAND_LINE, Artifact.DATA_SET, "toy")
    )


def test_a_gpu_serves_one_job_at_a_time(tmp_path, monkeypatch):
    lines = "\\n".join(f"{n}, GPU-{tmp_path.name}-{n}, Pretend, 1000" for n in range(3))
    (tmp_path / "nvidia-smi").write_text(f"#!/bin/sh\nprintf '{lines}'")
    (tmp_path / "nvidia-smi").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "0,2")
    gpus, given_up = Machine.here().gpus, threading.Event()
    given_up.set()
    with taking_gpus(gpus, 1, given_up) as first, taking_gpus(gpus, 1, given_up) as second:
        assert (first[0][-1], second[0][-1]) == ("0", "2")
        with taking_gpus(gpus, 1, given_up) as third:
            assert third == []
    with taking_gpus(gpus, 2, given_up) as both:
        assert both == first + second


def test_a_job_that_cannot_succeed_is_neither_launched_nor_resumed(stocked):
    ana = person("ana", "researcher")
    fictional.make_dataset("named", ignore_progress)
    with pytest.raises(MootcourtError, match="are not the model's"):
        control.check(ana, kinds.ReportRobustness(name="r", data=("named",), models=("scotus",)))
    control.cancel(ana, number := control.launch(ana, LINEAR))
    removal.remove(COMMAND_LINE, Artifact.DATA_SET, "toy")
    with pytest.raises(MootcourtError, match="toy"):
        control.resume(ana, number)
    assert control.view(ana, number).state == "cancelled"
