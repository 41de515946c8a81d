"""What workers and pages both know of the jobs' records."""

from pathlib import Path

from sqlalchemy import delete, select

from db import jobs
from db.tables import Job, Worker
from mootcourt.jobs.machine import Machine
from mootcourt.services.storage.database import reading, writing
from mootcourt.services.storage.home import home

SILENT_SECONDS = 30
"""A worker, or its job, that has not been heard of for this long is taken to be dead."""


def log_file(job_id: int) -> Path:
    return home() / "jobs" / f"{job_id}.log"


def mark_the_silent() -> None:
    with reading() as session:
        limit = jobs.now(session) - SILENT_SECONDS
        is_lost = (Job.state == "running") & (Job.heard_at < limit)
        lost = session.scalar(select(Job.id).where(is_lost))
        gone = session.scalar(select(Worker.name).where(Worker.heard_at < limit))
    if lost or gone:
        ending = {"message": "Its worker stopped answering.", "is_cancelling": False}
        with writing() as session:
            jobs.change(session, is_lost, state="interrupted", **ending)
            session.execute(delete(Worker).where(Worker.heard_at < limit))


def machines() -> dict[str, Machine]:
    """Each running worker's machine, under the worker's name."""
    mark_the_silent()
    with reading() as session:
        workers = session.scalars(select(Worker).order_by(Worker.name))
        return {worker.name: Machine(**worker.machine) for worker in workers}
