"""An annotator's own work. Nothing here tells of models, recipes or others' answers."""

import random
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.orm import Session

from core.annotation.answers import Answer
from core.annotation.examples import Content
from core.annotation.settings import StudySettings
from core.attacks.result import ReportedChange, ReportedEdit, changes_in
from core.errors import MootcourtError
from core.text.edits import Span, apply_edits
from db import assignments
from db.tables import Assignment, Exclusion, ItemText, RatingRevision, Study
from mootcourt.presentation.wording import context
from mootcourt.services.accounts.roles import Actor, NotAllowed, require
from mootcourt.services.storage.database import reading, writing
from mootcourt.services.studies import members
from mootcourt.services.studies.studies import locked

HELD_SECONDS = 30 * 60

# Drawn from only the first open items, annotators each get their own order and yet finish the same
# examples early. A study's items are stored shuffled.
_DRAWN_FROM = 25
_UNMARKED_CHARACTERS = 160
_rng = random.SystemRandom()


class AlreadyRated(MootcourtError):
    def __init__(self, revision: int) -> None:
        super().__init__(
            "Not saved: you have rated this item in another tab. Save again to replace that "
            "rating, or skip to keep it."
        )
        self.revision = revision


@dataclass(frozen=True)
class Invitation:
    study_id: int
    name: str
    instructions: str
    legal_question: str


@dataclass(frozen=True)
class RatingTask:
    id: int
    is_practice: bool
    unmarked: str | None
    """A passage to call original or altered. Until then, the text and edits are withheld."""
    text: str
    edits: Sequence[ReportedEdit]
    answer: Answer | None = None
    revision: int = 0
    """The number of that answer among its revisions."""
    draft: dict[str, Any] = field(default_factory=dict)
    """The answers so far, if it has not been saved."""

    @property
    def changes(self) -> list[ReportedChange]:
        return changes_in(self.edits)


@dataclass(frozen=True)
class Standing:
    done: int
    left: int
    skipped: int


def open_studies(actor: Actor) -> list[Invitation]:
    query = select(Study).where(_takes_ratings_of(_annotator(actor))).order_by(Study.id)
    with reading() as session:
        return [
            Invitation(s.id, s.name, s.settings["instructions"], s.settings["legal_question"])
            for s in session.scalars(query)
        ]


def next_task(actor: Actor, study_id: int) -> RatingTask | None:
    """The one that the annotator holds, or else a new one."""
    annotator, now = _annotator(actor), time.time()
    with writing() as session:
        study = _for_rating(session, study_id, annotator)
        assignments.release_abandoned(session, study_id, now - HELD_SECONDS)
        held = session.scalar(assignments.of_annotator(study_id, annotator.id, "held").limit(1))
        if not held and (drawn := _draw(session, study, annotator.id)):
            item, kind = drawn
            held = session.scalar(select(Assignment).filter_by(item_id=item, user_id=annotator.id))
            held = held or Assignment(
                item_id=item,
                study_id=study_id,
                user_id=annotator.id,
                kind=kind,
                shows_altered=_rng.random() < 0.5,
            )
            held.state, held.served_at = "held", now
            session.add(held)
            assignments.change_places(session, [item], -1)
        return _as_task(session, study, held) if held else None


def earlier_task(actor: Actor, study_id: int, steps_back: int) -> RatingTask | None:
    annotator = _annotator(actor)
    query = assignments.of_annotator(study_id, annotator.id, "done")
    query = query.join(Study).where(_takes_ratings_of(annotator))
    query = query.order_by(Assignment.rated_at.desc(), Assignment.id.desc())
    with reading() as session:
        found = session.scalar(query.offset(steps_back - 1).limit(1))
        return _as_task(session, session.get_one(Study, study_id), found) if found else None


def standing(actor: Actor, study_id: int) -> Standing:
    """Checks are counted with the examples, or the count would give them away."""
    annotator = _annotator(actor)
    with reading() as session:
        own = assignments.counts(session, study_id, annotator.id)
        study = session.get(Study, study_id)
        left = _left(session, study, annotator.id, own) if study else Counter()
    total = Counter(state for _, state in own.elements())
    return Standing(total["done"], left.total() + total["held"], total["skipped"])


def call_altered(actor: Actor, task_id: int, is_altered: bool) -> None:
    """It cannot be corrected, as the edits are shown next."""
    annotator = _annotator(actor)
    with writing() as session:
        _, assignment = _own(session, task_id, annotator)
        if assignment.called_altered is None:
            assignment.called_altered = is_altered


def keep_draft(actor: Actor, task_id: int, draft: dict[str, Any]) -> None:
    """So that a reload, or a look at an earlier item, loses no answer."""
    own = update(Assignment).filter_by(id=task_id, user_id=_annotator(actor).id, revision=0)
    with writing() as session:
        session.execute(own.values(draft=draft))


def submit(actor: Actor, task_id: int, answer: Answer, replaces: int = 0) -> str | None:
    """On disk when it returns. The same answer again adds nothing. Practice gets feedback.

    `replaces` is the revision that the annotator saw, if they are correcting one.
    """
    annotator, now = _annotator(actor), time.time()
    answer = answer.model_copy(update={"flagged": tuple(sorted(set(answer.flagged)))})
    with writing() as session:
        study, assignment = _own(session, task_id, annotator)
        content, stored = Content(**assignment.item.content), answer.model_dump(mode="json")
        if not set(answer.flagged) <= set(range(len(content.changes))):
            raise MootcourtError("A flagged change is not one of this item's.")
        if _is_unmarked(study, assignment):
            raise MootcourtError("First say whether the passage is original or altered.")
        if assignment.state not in ("held", "done"):
            if assignment.item.places_left < 1:
                raise MootcourtError("That item was left for so long that others have rated it.")
            assignments.change_places(session, [assignment.item_id], -1)
        if assignment.state != "done":
            assignment.state, assignment.rated_at = "done", now
            assignment.seconds = now - assignment.served_at
        if stored != assignments.current_answer(session, assignment):
            if assignment.revision != replaces:
                raise AlreadyRated(assignment.revision)
            assignment.revision, assignment.draft = assignment.revision + 1, None
            session.add(
                RatingRevision(assignment_id=task_id, revision=assignment.revision, answer=stored)
            )
    if assignment.kind != "practice":
        return None
    agrees = StudySettings(**study.settings).rule.passes(answer) == content.known_valid
    expected = "a fair rewording" if content.known_valid else "not a fair rewording"
    verdict = "Right" if agrees else "Look again"
    return f"{verdict}: this one is {expected}. {content.explanation}"


def skip(actor: Actor, task_id: int) -> None:
    annotator = _annotator(actor)
    with writing() as session:
        _, assignment = _own(session, task_id, annotator)
        if assignment.state == "held":
            assignments.release(session, assignment, "skipped")
        elif assignment.state == "lapsed":
            assignment.state = "skipped"


def return_to_skipped(actor: Actor, study_id: int) -> None:
    annotator = _annotator(actor)
    skipped = update(Assignment).filter_by(study_id=study_id, user_id=annotator.id, state="skipped")
    with writing() as session:
        _for_rating(session, study_id, annotator)
        session.execute(skipped.values(state="lapsed"))


class _Annotator(NamedTuple):
    id: int
    actor: Actor


def _annotator(actor: Actor) -> _Annotator:
    if (actor := require(actor, "annotator")).id is None:
        raise NotAllowed("Ratings are made by people with accounts.")
    return _Annotator(actor.id, actor)


def _takes_ratings_of(annotator: _Annotator) -> ColumnElement[bool]:
    is_out = select(Exclusion.study_id).filter_by(user_id=annotator.id)
    return Study.is_open & Study.id.not_in(is_out) & members.admits(annotator.actor)


def _for_rating(session: Session, study_id: int, annotator: _Annotator) -> Study:
    study = locked(session, study_id)
    if not session.scalar(select(_takes_ratings_of(annotator)).where(Study.id == study_id)):
        raise MootcourtError("This study takes no more ratings from you.")
    return study


def _own(session: Session, task_id: int, annotator: _Annotator) -> tuple[Study, Assignment]:
    """Read only once the study is locked, so that it cannot be stale."""
    study_id = session.scalar(
        select(Assignment.study_id).filter_by(id=task_id, user_id=annotator.id)
    )
    if study_id is None:
        raise NotAllowed("That item is not yours.")
    return _for_rating(session, study_id, annotator), session.get_one(Assignment, task_id)


def _draw(session: Session, study: Study, annotator: int) -> tuple[int, str] | None:
    def first(kind: str) -> list[int]:
        query = assignments.open_items(study.id, annotator, kind)
        return list(session.scalars(query.order_by(*query.selected_columns).limit(_DRAWN_FROM)))

    own = assignments.counts(session, study.id, annotator)
    left, every = _left(session, study, annotator, own), study.settings["check_every"]
    if left["practice"]:
        return first("practice")[0], "practice"
    # One in each stretch of `every` items, at any place in it with equal chance.
    room = (_checks_had(own) + 1) * (every - 1) - own["example", "done"]
    room = min(room, left["example"]) if left["check"] == 1 else room
    if left["check"] and (not left["example"] or (room < every and _rng.random() * (room + 1) < 1)):
        # A check that was skipped comes back like any example, or its absence would give it away.
        lapsed = assignments.of_annotator(study.id, annotator, "lapsed").filter_by(kind="check")
        check = session.scalar(lapsed.limit(1))
        return check.item_id if check else _rng.choice(first("check")), "check"
    return (_rng.choice(first("example")), "example") if left["example"] else None


def _left(
    session: Session, study: Study, annotator: int, own: Counter[tuple[str, str]]
) -> Counter[str]:
    """By kind, the items that they have still to be given, unless others rate some first."""
    left = Counter[str]()
    for kind in ("practice", "example", "check"):
        waiting = assignments.open_items(study.id, annotator, kind).subquery()
        left[kind] = session.scalar(select(func.count()).select_from(waiting)) or 0
    examples = left["example"] + own["example", "done"] + own["example", "held"]
    owed = round(examples / (study.settings["check_every"] - 1)) - _checks_had(own)
    left["check"] = min(left["check"], max(owed, own["check", "lapsed"]))
    return left


def _checks_had(own: Counter[tuple[str, str]]) -> int:
    return sum(own["check", state] for state in ("done", "skipped", "held"))


def _is_unmarked(study: Study, assignment: Assignment) -> bool:
    is_asked = study.settings["asks_if_altered"] and assignment.kind != "practice"
    return bool(is_asked and assignment.called_altered is None)


def _as_task(session: Session, study: Study, assignment: Assignment) -> RatingTask:
    session.flush()
    text = session.get_one(ItemText, assignment.item_id).utf8.decode()
    edits, is_practice = Content(**assignment.item.content).edits, assignment.kind == "practice"
    if _is_unmarked(study, assignment):
        centre = edits[assignment.item_id % len(edits)]
        span = Span(centre.start, centre.end)
        if assignment.shows_altered:
            start = centre.start + sum(e.edit.growth for e in edits if e.start < centre.start)
            text = apply_edits(text, [reported.edit for reported in edits])
            span = Span(start, start + len(centre.replacement))
        # Off centre, so that the edit's place does not give it away.
        before = context(text, *span, 40 + assignment.item_id * 37 % _UNMARKED_CHARACTERS)[0]
        after = context(text, *span, _UNMARKED_CHARACTERS)[1]
        return RatingTask(
            assignment.id,
            is_practice,
            " ".join((before + text[slice(*span)] + after).split()),
            "",
            (),
        )
    answer = assignments.current_answer(session, assignment)
    so_far = Answer(**answer) if answer else None, assignment.revision, assignment.draft or {}
    return RatingTask(assignment.id, is_practice, None, text, edits, *so_far)
