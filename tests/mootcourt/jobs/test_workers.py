"""With real workers and child processes."""

import json
import os

import psutil
import pytest

from benchmarks.support.browser import running_server
from core.attacks.settings import AttackSettings
from core.judgment.config import ModelConfig
from core.judgment.folder import weights_digest
from core.progress import ignore_progress
from db.tables import Job
from mootcourt.jobs import control, records
from mootcourt.jobs.child import NICENESS
from mootcourt.jobs.kinds import RunCampaign, TrainClassifier
from mootcourt.jobs.queues import queue_for
from mootcourt.services.accounts.roles import COMMAND_LINE
from mootcourt.services.models import models
from mootcourt.services.storage.database import reading
from tests import tiny
from tests.waiting import have_ended, until


def job(number):
    return control.view(COMMAND_LINE, number)


def ended(number):
    return until(lambda: not (found := job(number)).is_active and found)


def training(name, encoder="small", **design):
    settings = tiny.SETTINGS.model_copy(update={"epochs": 26})
    return TrainClassifier(
        name=name, data="toy", design=tiny.design(encoder, **design), settings=settings
    )


def test_a_training_survives_every_kill_and_ends_as_an_unbroken_one(stocked, tmp_path, monkeypatch):
    number, reached = control.launch(COMMAND_LINE, training("tough")), 0

    def running(server):
        """The worker and the job, once it is past one more checkpoint."""
        nonlocal reached
        until(lambda: (now := job(number)).stage.startswith("Epoch") and now.done > reached + 15)
        reached = job(number).done
        return psutil.Process(server.pid).children(recursive=True)

    def is_resumed_from(state, message):
        found = ended(number)
        control.resume(COMMAND_LINE, number)
        return (found.state, message in found.message) == (state, True)

    with running_server(tmp_path) as server:
        _, child = running(server)
        assert child.nice() >= NICENESS
        child.kill()
        assert is_resumed_from("interrupted", "was killed")

        worker, child = running(server)
        worker.kill()
        until(lambda: have_ended([child]))
        with monkeypatch.context() as patch:
            patch.setattr(records, "SILENT_SECONDS", 0)
            assert is_resumed_from("interrupted", "stopped answering")

        family = running(server)
        psutil.Process(server.pid).kill()
        until(lambda: have_ended(family))
        assert is_resumed_from("interrupted", "worker was stopped")
        assert "tough" not in models.model_folders()

    with running_server(tmp_path) as server:
        _, child = running(server)
        control.cancel(COMMAND_LINE, number)
        assert is_resumed_from("cancelled", "")
        assert have_ended([child])
        until(lambda: job(number).stage.startswith("Epoch") or not job(number).is_active)
        assert job(number).done >= reached - 15
        assert ended(number).state == "done"
        family = psutil.Process(server.pid).children(recursive=True)
    assert have_ended(family)
    (unbroken := training("whole", stocked / "encoders/small")).run(ignore_progress)
    assert weights_digest(models.find_folder("tough")) == weights_digest(unbroken.folder)
    assert "macro-F1 on dev" in control.curves(COMMAND_LINE, number)[390]


def test_running_out_of_memory_costs_one_job(stocked, start_worker, command):
    greedy = control.launch(COMMAND_LINE, training("greedy", lora_rank=10**13))
    queued = command(
        "train", "classifier", "toy", "--name", "next", "--architecture", "linear", "--background"
    )
    assert "No worker" in queued.err
    queue_for("models").huey.flush()  # The database remembers what the queue forgets.
    start_worker()
    assert "Macro-F1" in command("jobs", "watch", greedy + 1).out
    assert (job(greedy).state, job(greedy).message[:21]) == ("failed", "It ran out of memory.")
    assert ("next" in models.model_folders(), "greedy" in models.model_folders()) == (True, False)


@pytest.mark.parametrize("is_lab", [False, True])
def test_two_workers_share_a_campaign_and_run_no_job_twice(is_lab, request, own_home, monkeypatch):
    if is_lab:
        if not (redis := os.environ.get("MOOTCOURT_TEST_REDIS")):
            pytest.skip("needs a server's URL in MOOTCOURT_TEST_REDIS")
        monkeypatch.setenv("MOOTCOURT_QUEUE_URL", redis)
        monkeypatch.setenv("MOOTCOURT_DATABASE_URL", request.getfixturevalue("new_postgres")())
    request.getfixturevalue("stocked")
    TrainClassifier(name="m", data="toy", design=ModelConfig(architecture="linear")).run(
        ignore_progress
    )
    start = request.getfixturevalue("start_worker")
    start(), start()
    until(lambda: len(control.workers(COMMAND_LINE)) == 2)
    shared = RunCampaign(name="two", data="toy", model="m", settings=AttackSettings(guard=False))
    number = control.launch(COMMAND_LINE, shared)
    for repeat in [number, number + 1, number + 2] * 4:
        queue_for("models").deliver(repeat)
    (alone := shared.model_copy(update={"name": "one"})).run(ignore_progress)
    assert ended(number).state == "done"

    with reading() as session:
        whole, *parts = (session.get(Job, number + offset) for offset in range(3))
    assert [own.attempt for own in (whole, *parts)] == [1, 1, 1]
    assert len({part.worker for part in parts}) == 2
    assert all(part.message.endswith("of 10 cases flipped.") for part in parts)
    costs = {"seconds": 0, "forward_passes": 0}
    one, two = (
        [json.loads(line) | costs for line in (work.folder / "results.jsonl").open()]
        for work in (alone, shared)
    )
    assert one == two
    assert len(one) == 20
