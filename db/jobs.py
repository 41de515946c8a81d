"""A job's changes of state. Each is one conditional update, so two workers cannot both win."""

from typing import Any, cast

from sqlalchemy import ColumnElement, CursorResult, Double, exists, extract, func, select, update
from sqlalchemy.orm import Session, aliased

from db.tables import Job

ACTIVE = ("queued", "running")


def now(session: Session) -> float:
    """By the database's clock, as the workers' own may differ."""
    if session.get_bind().dialect.name == "sqlite":
        return float(session.scalar(select((func.julianday("now") - 2440587.5) * 86400)) or 0)
    return float(session.scalar(select(extract("epoch", func.clock_timestamp()).cast(Double))) or 0)


def is_ready() -> ColumnElement[bool]:
    """A job that was divided waits for its parts."""
    part = aliased(Job)
    return (Job.state == "queued") & ~exists().where(
        part.parent_id == Job.id, part.state.in_(ACTIVE)
    )


def with_parts(job_id: int) -> ColumnElement[bool]:
    return (Job.id == job_id) | (Job.parent_id == job_id)


def change(session: Session, *conditions: ColumnElement[bool], **values: Any) -> bool:
    query = update(Job).where(*conditions).values(**values)
    result = session.execute(query.execution_options(synchronize_session=False))
    return bool(cast(CursorResult[Any], result).rowcount)


def claim(session: Session, job_id: int, worker: str) -> Job | None:
    taken = {"worker": worker, "attempt": Job.attempt + 1, "heard_at": now(session)}
    is_ours = change(session, Job.id == job_id, is_ready(), state="running", **taken)
    return session.get_one(Job, job_id) if is_ours else None


def change_own(session: Session, job: Job, **values: Any) -> bool:
    """False if this attempt has been given up for lost."""
    is_own = Job.id == job.id, Job.attempt == job.attempt, Job.state == "running"
    return change(session, *is_own, heard_at=now(session), **values)
