"""Every table. Times are seconds since 1970. A change here needs a migration."""

import time
from typing import Any, ClassVar

from sqlalchemy import JSON, Double, ForeignKey, Index, MetaData, Text, UniqueConstraint, true
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Json = dict[str, Any]


class Base(DeclarativeBase):
    # SQLite can alter only constraints that have names.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        }
    )
    type_annotation_map: ClassVar = {str: Text, float: Double, Json: JSON}


class Numbered(Base):
    __abstract__ = True
    id: Mapped[int] = mapped_column(primary_key=True, sort_order=-1)


def _part_of(table: str, index: bool = False) -> Any:
    return mapped_column(ForeignKey(f"{table}.id", ondelete="CASCADE"), index=index)


# Without this, SQLite would give a deleted row's number to the next, and an open page could write
# to the wrong one.
_NEVER_REUSED = {"sqlite_autoincrement": True}


class User(Numbered):
    __tablename__ = "users"
    name: Mapped[str]
    folded_name: Mapped[str] = mapped_column(unique=True)
    role: Mapped[str]
    password_hash: Mapped[str]
    is_active: Mapped[bool] = mapped_column(default=True)
    created_at: Mapped[float] = mapped_column(default=time.time)


class Link(Numbered):
    """For one use: to make an account or, with a user, to reset a password."""

    __tablename__ = "links"
    __table_args__ = _NEVER_REUSED
    token_hash: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[str]
    role: Mapped[str]
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    note: Mapped[str]
    created_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    expires_at: Mapped[float]
    study_id: Mapped[int | None] = _part_of("studies")
    """The study of which the new account becomes a member."""


class SignIn(Base):
    __tablename__ = "sign_ins"
    token_hash: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = _part_of("users", index=True)
    expires_at: Mapped[float]


class Attempts(Base):
    """Tries at one name's password since it was last right."""

    __tablename__ = "attempts"
    name_hash: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    next_at: Mapped[float] = mapped_column(index=True)


class Study(Numbered):
    __tablename__ = "studies"
    __table_args__ = _NEVER_REUSED
    name: Mapped[str] = mapped_column(unique=True)
    settings: Mapped[Json]
    origin: Mapped[Json]
    is_open: Mapped[bool] = mapped_column(default=True)
    is_for_everyone: Mapped[bool] = mapped_column(default=False, server_default=true())
    """Otherwise, of the annotators, only its members see it. Revision 0001 had no members."""
    created_by: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    created_at: Mapped[float] = mapped_column(default=time.time)


class Item(Numbered):
    __tablename__ = "items"
    __table_args__ = (Index(None, "study_id", "kind", "id", "places_left"), _NEVER_REUSED)
    study_id: Mapped[int] = _part_of("studies")
    kind: Mapped[str]
    places_left: Mapped[int]
    content: Mapped[Json]


class ItemText(Base):
    """Apart from its item, so that a scan of the items reads no case."""

    __tablename__ = "item_texts"
    item_id: Mapped[int] = mapped_column(
        ForeignKey("items.id", ondelete="CASCADE"), primary_key=True
    )
    utf8: Mapped[bytes]


class Assignment(Numbered):
    __tablename__ = "assignments"
    __table_args__ = (
        UniqueConstraint("item_id", "user_id"),
        Index(None, "study_id", "user_id", "state"),
        Index(None, "study_id", "state", "served_at"),
        _NEVER_REUSED,
    )
    item_id: Mapped[int] = _part_of("items")
    study_id: Mapped[int] = _part_of("studies")
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    kind: Mapped[str]
    state: Mapped[str]
    """held, done, skipped or lapsed."""
    served_at: Mapped[float]
    rated_at: Mapped[float | None]
    seconds: Mapped[float | None]
    shows_altered: Mapped[bool]
    called_altered: Mapped[bool | None]
    revision: Mapped[int] = mapped_column(default=0)
    """The revision of the rating that counts."""
    draft: Mapped[Json | None]
    """The answers that were given before the item was first saved."""
    item: Mapped[Item] = relationship()


class RatingRevision(Numbered):
    """Only ever added to: a correction is the next revision."""

    __tablename__ = "rating_revisions"
    __table_args__ = (UniqueConstraint("assignment_id", "revision"),)
    assignment_id: Mapped[int] = _part_of("assignments")
    revision: Mapped[int]
    answer: Mapped[Json]
    created_at: Mapped[float] = mapped_column(default=time.time)


class _OfPersonInStudy(Base):
    __abstract__ = True
    study_id: Mapped[int] = mapped_column(
        ForeignKey("studies.id", ondelete="CASCADE"), primary_key=True
    )
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"), primary_key=True)


class Member(_OfPersonInStudy):
    __tablename__ = "members"


class Exclusion(_OfPersonInStudy):
    __tablename__ = "exclusions"


class Adjudication(Numbered):
    """An item's latest counts."""

    __tablename__ = "adjudications"
    item_id: Mapped[int] = _part_of("items", index=True)
    user_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    is_valid: Mapped[bool]
    created_at: Mapped[float] = mapped_column(default=time.time)


class Job(Numbered):
    __tablename__ = "jobs"
    __table_args__ = _NEVER_REUSED
    title: Mapped[str]
    work: Mapped[Json]
    lane: Mapped[str]
    state: Mapped[str] = mapped_column(index=True)
    """queued, running, done, failed, cancelled, interrupted or abandoned."""
    owner_id: Mapped[int | None] = mapped_column(ForeignKey("users.id"))
    parent_id: Mapped[int | None] = _part_of("jobs", index=True)
    attempt: Mapped[int] = mapped_column(default=0)
    worker: Mapped[str | None]
    is_cancelling: Mapped[bool] = mapped_column(default=False)
    status: Mapped[Json] = mapped_column(default=dict)
    """Its stage and how far it is."""
    message: Mapped[str] = mapped_column(default="")
    created_at: Mapped[float] = mapped_column(default=time.time)
    heard_at: Mapped[float | None]
    seconds: Mapped[float] = mapped_column(default=0)
    owner: Mapped[User | None] = relationship()


class JobPoint(Base):
    __tablename__ = "job_points"
    job_id: Mapped[int] = mapped_column(ForeignKey("jobs.id", ondelete="CASCADE"), primary_key=True)
    step: Mapped[int] = mapped_column(primary_key=True)
    figures: Mapped[Json]


class Worker(Base):
    __tablename__ = "workers"
    name: Mapped[str] = mapped_column(primary_key=True)
    machine: Mapped[Json]
    heard_at: Mapped[float]
