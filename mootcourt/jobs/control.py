"""Launching, watching, cancelling and resuming jobs."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, delete, select
from sqlalchemy.orm import Session, selectinload

from core.curves import Metrics
from core.errors import MootcourtError
from core.text.files import File
from db import jobs
from db.jobs import ACTIVE
from db.tables import Job, JobPoint
from mootcourt.jobs import kinds, records
from mootcourt.jobs.confinement import confine, mentions
from mootcourt.jobs.estimates import seconds_for
from mootcourt.jobs.file_kinds import ImportModel
from mootcourt.jobs.kinds import work_from
from mootcourt.jobs.machine import Machine
from mootcourt.jobs.queues import queue_for
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.accounts.roles import COMMAND_LINE, Actor, NotAllowed, require
from mootcourt.services.models import models
from mootcourt.services.storage import artifacts, runs, uploads
from mootcourt.services.storage.database import reading, writing

STOPPED = ("failed", "cancelled", "interrupted")

_LOG_BYTES = 20_000


@dataclass(frozen=True)
class JobView:
    id: int
    title: str
    work: JobSpec
    state: str
    owner: str
    is_own: bool
    """Whether the actor may cancel and resume it."""
    worker: str | None
    stage: str
    done: int
    total: int
    seconds_left: float | None
    seconds: float
    message: str

    @property
    def is_active(self) -> bool:
        return self.state in (*ACTIVE, "cancelling")


def check(actor: Actor, work: JobSpec) -> None:
    actor = require(actor, "admin" if isinstance(work, ImportModel) else "researcher")
    if actor is not COMMAND_LINE:
        confine(work)
        for kind in (work.makes, *work.also_makes):
            if artifacts.folder_for(kind, work.name or "").exists():
                raise MootcourtError(f"There is a {kind} called {work.name}: choose another name.")
    work.check()
    _check_unclaimed(actor, work)


def estimate(actor: Actor, work: JobSpec) -> float | None:
    """In seconds. Work that would be refused is refused here too."""
    check(actor, work)
    return seconds_for(work, list(records.machines().values()))


def launch(actor: Actor, work: JobSpec, files: Sequence[File] = ()) -> int:
    check(actor, work)
    if files:
        work = work.model_copy(update={"upload": uploads.store(files)})
    parts = sum(machine.slots for machine in records.machines().values())
    with writing() as session:
        job = _add(session, actor, work, work.title, None)
        # Each worker would have a chat model's whole budget, and its whole concurrency.
        if (
            isinstance(work, kinds.RunCampaign)
            and parts > 1
            and not models.find_card(work.model).design.address
        ):
            for part in range(parts):
                share = work.model_copy(update={"part": (part, parts)})
                _add(session, actor, share, f"{work.title}, part {part + 1}", job.id)
    _deliver(job)
    return job.id


def listed(actor: Actor, ended: int | None) -> list[JobView]:
    """The newest first: every active one, and up to so many that have `ended`."""
    actor = require(actor, "researcher")
    records.mark_the_silent()
    query = select(Job).filter_by(parent_id=None).options(selectinload(Job.owner))
    with reading() as session:
        past = query.where(Job.state.not_in(ACTIVE)).order_by(Job.id.desc()).limit(ended)
        found = [*session.scalars(query.where(Job.state.in_(ACTIVE))), *session.scalars(past)]
        return [_view(session, actor, job) for job in sorted(found, key=lambda job: -job.id)]


def view(actor: Actor, job_id: int) -> JobView:
    actor = require(actor, "researcher")
    records.mark_the_silent()
    with reading() as session:
        return _view(session, actor, _find(session, job_id))


def curves(actor: Actor, job_id: int) -> dict[int, Metrics]:
    """The training's metrics, under the number of each step."""
    require(actor, "researcher")
    query = select(JobPoint).filter_by(job_id=job_id).order_by(JobPoint.step)
    with reading() as session:
        return {point.step: point.figures for point in session.scalars(query)}


def log(actor: Actor, job_id: int) -> str:
    """The last lines of the job's log."""
    require(actor, "researcher")
    if not (file := records.log_file(job_id)).exists():
        return ""
    with file.open("rb") as opened:
        opened.seek(max(0, file.stat().st_size - _LOG_BYTES))
        return opened.read().decode(errors="replace")


def workers(actor: Actor) -> dict[str, Machine]:
    require(actor, "researcher")
    return records.machines()


def cancel(actor: Actor, job_id: int) -> None:
    if not _own(actor, job_id).is_active:
        raise MootcourtError(f"Job {job_id} has already ended.")
    is_it = jobs.with_parts(job_id)
    with writing() as session:
        jobs.change(session, is_it, Job.state == "queued", state="cancelled")
        jobs.change(session, is_it, Job.state == "running", is_cancelling=True)


def check_resumable(actor: Actor, job: JobView) -> None:
    """Refuses a job that is known to have no way of finishing."""
    if job.state not in STOPPED:
        raise MootcourtError(f"Job {job.id} is {job.state}, so it cannot be resumed.")
    _check_unclaimed(actor, job.work)
    is_it, folder = jobs.with_parts(job.id), job.work.folder
    with reading() as session:
        has_begun = session.scalar(select(Job.id).where(is_it, Job.attempt > 0))
        later = _making(session, folder, Job.id > job.id)
    if folder.exists() and (later or not has_begun):
        raise MootcourtError(
            f"Other work has since made {folder.name}, so job {job.id} cannot be resumed."
        )
    if job.work.directory is None:  # A command's relative paths start elsewhere.
        confine(job.work)
        job.work.check()


def resume(actor: Actor, job_id: int) -> None:
    check_resumable(actor, _own(actor, job_id))
    is_stopped = jobs.with_parts(job_id), Job.state.in_(STOPPED)
    with writing() as session:
        jobs.change(session, *is_stopped, state="queued", message="", status={})
        job = _find(session, job_id)
    _deliver(job)


def remove(actor: Actor, job_id: int) -> None:
    """Its record, log, uploads and unfinished training. Whatever it finished stays."""
    found = _own(actor, job_id)
    with writing() as session:
        if found.is_active or _find(session, job_id).state in ACTIVE:
            raise MootcourtError(f"Job {job_id} has not ended: cancel it first.")
        numbers = session.scalars(select(Job.id).where(jobs.with_parts(job_id))).all()
        session.execute(delete(Job).filter_by(id=job_id))
        is_continued = _making(
            session, folder := found.work.folder, Job.state.in_([*ACTIVE, *STOPPED])
        )
    if found.state != "done" and not is_continued:
        runs.discard(lambda purpose: purpose.destination.is_relative_to(folder))
    if "backtranslation" in (value for _, value in mentions(found.work)):
        runs.forget_translations()
    uploads.discard(found.work.upload)
    for number in numbers:
        records.log_file(number).unlink(missing_ok=True)


def abandon(folder: Path) -> None:
    """It has been deleted, and its name may be taken again: no stopped job may go back to it."""
    with writing() as session:
        stopped = _making(session, folder, Job.state.in_(STOPPED))
        message = f"{folder.name} has been deleted, so this job cannot be resumed."
        jobs.change(session, Job.id.in_(stopped), state="abandoned", message=message)


def active(actor: Actor) -> list[JobView]:
    return listed(actor, ended=0)


def _check_unclaimed(actor: Actor, work: JobSpec) -> None:
    folder = work.folder
    for other in active(actor):
        if other.work.folder == folder:
            raise MootcourtError(f"Job {other.id} is already making {folder.name}.")


def _making(session: Session, folder: Path, condition: ColumnElement[bool]) -> list[int]:
    found = session.scalars(select(Job).filter_by(parent_id=None).where(condition))
    return [job.id for job in found if work_from(job.work).folder == folder]


def _add(session: Session, actor: Actor, work: JobSpec, title: str, parent: int | None) -> Job:
    job = Job(title=title, work=work.as_json(), lane=work.lane, state="queued")
    job.owner_id, job.parent_id = actor.id, parent
    session.add(job)
    session.flush()
    return job


def _deliver(job: Job) -> None:
    with reading() as session:
        is_it = jobs.with_parts(job.id)
        ready = session.scalars(select(Job.id).where(is_it, jobs.is_ready()).order_by(Job.id)).all()
    try:
        for job_id in ready:
            queue_for(work_from(job.work).lane).deliver(job_id)
    except Exception as error:  # It is on record, so a worker delivers it once the queue is back.
        logging.getLogger(__name__).warning("Job %d waits for the queue: %s", job.id, error)


def _find(session: Session, job_id: int) -> Job:
    if not (job := session.get(Job, job_id)):
        raise MootcourtError(f"There is no job {job_id}.")
    return job


def _own(actor: Actor, job_id: int) -> JobView:
    if not (found := view(actor, job_id)).is_own:
        raise NotAllowed("Only an admin may do this to another's job.")
    return found


def _view(session: Session, actor: Actor, job: Job) -> JobView:
    state, status, worker = job.state, job.status, job.worker
    parts = (
        session.scalars(select(Job).filter_by(parent_id=job.id)).all() if state != "done" else []
    )
    if running := [part for part in parts if part.state == "running"]:
        state, worker = "running", ", ".join(part.worker or "" for part in running)
        finished = sum(part.state == "done" for part in parts)
        finished += sum(
            part.status.get("done", 0) / max(1, part.status.get("total", 1)) for part in running
        )
        status = {"stage": f"In {len(parts)} parts", "done": int(100 * finished / len(parts))}
        status |= {
            "total": 100,
            "seconds_left": max(p.status.get("seconds_left", 0) for p in running),
        }
    if any(own.is_cancelling for own in [job, *running]):
        state = "cancelling"
    return JobView(
        id=job.id,
        title=job.title,
        work=work_from(job.work),
        state=state,
        owner=job.owner.name if job.owner else COMMAND_LINE.name,
        is_own=actor.has("admin") or job.owner_id == actor.id,
        worker=worker,
        stage=status.get("stage", "Waiting for a worker"),
        done=status.get("done", 0),
        total=status.get("total", 1),
        seconds_left=status.get("seconds_left"),
        seconds=job.seconds,
        message=job.message,
    )
