"""Who may see a study's cases: its members, and the researchers, who can read its results."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, exists, select, true

from db import assignments
from db.tables import Member, Study, User
from mootcourt.services.accounts import accounts
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage.database import reading, writing
from mootcourt.services.studies.studies import locked


def admits(actor: Actor) -> ColumnElement[bool]:
    """A condition on studies."""
    is_member = exists().where(Member.study_id == Study.id, Member.user_id == actor.id)
    return true() if actor.has("researcher") else Study.is_for_everyone | is_member


def candidates(actor: Actor) -> list[str]:
    """The names of the annotators."""
    require(actor, "researcher")
    query = select(User.name).filter_by(role="annotator", is_active=True)
    with reading() as session:
        return list(session.scalars(query.order_by(User.folded_name)))


def change(
    actor: Actor,
    study_id: int,
    add: Sequence[str] = (),
    remove: Sequence[str] = (),
    is_for_everyone: bool | None = None,
) -> None:
    """The ratings of someone who is removed still count."""
    require(actor, "researcher")
    with writing() as session:
        study = locked(session, study_id)
        if is_for_everyone is not None:
            study.is_for_everyone = is_for_everyone
        for name in add:
            session.merge(Member(study_id=study_id, user_id=accounts.find(session, name).id))
        for user in (accounts.find(session, name) for name in remove):
            if member := session.get(Member, (study_id, user.id)):
                session.delete(member)
                assignments.release_held(session, study_id, user.id)
