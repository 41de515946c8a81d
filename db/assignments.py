"""Giving items to annotators. Whoever changes a study's assignments has locked the study first."""

from collections import Counter
from collections.abc import Sequence

from sqlalchemy import Select, exists, func, select, update
from sqlalchemy.orm import Session

from db.tables import Assignment, Item, Json, RatingRevision, Study


def lock_study(session: Session, study_id: int) -> Study | None:
    """Until the transaction ends. In SQLite a writing transaction already has the only lock."""
    return session.get(Study, study_id, with_for_update={"key_share": True})


def of_annotator(study_id: int, user_id: int, state: str) -> Select[Assignment]:
    return select(Assignment).filter_by(study_id=study_id, user_id=user_id, state=state)


def counts(session: Session, study_id: int, user_id: int) -> Counter[tuple[str, str]]:
    """An annotator's assignments by kind and state."""
    query = (
        select(Assignment.kind, Assignment.state, func.count())
        .filter_by(study_id=study_id, user_id=user_id)
        .group_by(Assignment.kind, Assignment.state)
    )
    return Counter({(kind, state): number for kind, state, number in session.execute(query)})


def open_items(study_id: int, user_id: int, kind: str) -> Select[int]:
    """Those with a place that the annotator has not had."""
    has_had = exists().where(
        Assignment.item_id == Item.id, Assignment.user_id == user_id, Assignment.state != "lapsed"
    )
    return select(Item.id).where(
        Item.study_id == study_id, Item.kind == kind, Item.places_left > 0, ~has_had
    )


def change_places(session: Session, items: Sequence[int] | Select[int], change: int) -> None:
    query = update(Item).where(Item.id.in_(items)).values(places_left=Item.places_left + change)
    session.execute(query)


def release(session: Session, assignment: Assignment, state: str) -> None:
    assignment.state = state
    change_places(session, [assignment.item_id], +1)


def release_held(session: Session, study_id: int, user_id: int) -> None:
    for assignment in session.scalars(of_annotator(study_id, user_id, "held")).all():
        release(session, assignment, "lapsed")


def release_abandoned(session: Session, study_id: int, served_before: float) -> None:
    held = select(Assignment).filter_by(study_id=study_id, state="held")
    for assignment in session.scalars(held.where(Assignment.served_at < served_before)).all():
        release(session, assignment, "lapsed")


def current_answer(session: Session, assignment: Assignment) -> Json | None:
    query = select(RatingRevision.answer)
    return session.scalar(
        query.filter_by(assignment_id=assignment.id, revision=assignment.revision)
    )
