"""Making and managing studies. A study keeps its own copy of each example."""

from collections.abc import Sequence

from sqlalchemy import delete, func, insert, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from core.annotation.examples import Attack, Origin, Pool, known_example, pool_of
from core.annotation.results import Overview
from core.annotation.settings import StudySettings
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.folder import baseline_of
from core.progress import Progress, within
from core.text.document import Document
from core.text.files import File
from db import assignments
from db.tables import Adjudication, Assignment, Exclusion, Item, ItemText, Member, Study, User
from mootcourt.presentation.wording import count
from mootcourt.services.accounts import accounts
from mootcourt.services.accounts.credentials import clean_name
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.attacks import attacks
from mootcourt.services.attacks.result_log import results_in
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models import models
from mootcourt.services.storage.database import reading, writing

TRIAL = "Trial"

_FOR_EVERY_ANNOTATOR = 10**9


def pool_in(actor: Actor, files: Sequence[File]) -> Pool:
    """From campaigns' results, the output of `attack --json`, or the Attack page's downloads."""
    require(actor, "researcher")
    whole, picked = list[Attack](), list[Attack]()
    for file in files:
        found = list(results_in(file))
        # A lone result was most likely saved because it flipped.
        (picked if len(found) == 1 else whole).extend(found)
    return pool_of(whole, [file.name for file in files], picked)


def create(
    actor: Actor,
    name: str,
    pool: Pool,
    settings: StudySettings,
    members: Sequence[str] = (),
    is_for_everyone: bool = False,
) -> int:
    actor, name = require(actor, "researcher"), clean_name(name, "study's name")
    items = [("example", example) for example in pool.sample(settings)]
    items += [(known.use, known_example(known)) for known in settings.known_items]
    study = Study(
        name=name,
        settings=settings.model_dump(mode="json"),
        origin=pool.origin.model_dump(mode="json"),
        is_for_everyone=is_for_everyone,
        created_by=actor.id,
    )
    with writing() as session:
        session.add(study)
        try:
            session.flush()
        except IntegrityError as error:
            raise MootcourtError(f"There is a study called “{name}” already.") from error
        for member in members:
            session.merge(Member(study_id=study.id, user_id=accounts.find(session, member).id))
        rows = [
            {
                "study_id": study.id,
                "kind": kind,
                "places_left": settings.annotators if kind == "example" else _FOR_EVERY_ANNOTATOR,
                "content": example.content.model_dump(mode="json", exclude_defaults=True),
            }
            for kind, example in items
        ]
        ids = session.scalars(insert(Item).returning(Item.id, sort_by_parameter_order=True), rows)
        texts = [
            {"item_id": item, "utf8": example.text.encode()}
            for item, (_, example) in zip(ids.all(), items, strict=True)
        ]
        session.execute(insert(ItemText), texts)
    return study.id


def create_trial(actor: Actor, progress: Progress) -> int:
    """From attacks on the fictional samples, for any one annotator."""
    require(actor, "researcher")
    results, settings = [], AttackSettings()
    for name in (models.DEFAULT_MODEL, baseline_of(models.DEFAULT_MODEL)):
        for title, text in sample_cases().items():
            step = within(f"Attacking “{title}”", progress)
            model = models.load(name, progress)
            results.append((title, attacks.attack(model, Document(text), settings, progress=step)))
    pool = pool_of(results, ["the fictional samples"])
    return create(
        actor, TRIAL, pool, StudySettings(annotators=1, check_every=3), is_for_everyone=True
    )


def overviews(actor: Actor) -> list[Overview]:
    """The newest first."""
    require(actor, "researcher")
    examples = select(func.count()).where(Item.study_id == Study.id, Item.kind == "example")
    done = select(func.count()).where(Assignment.study_id == Study.id, Assignment.state == "done")
    query = select(Study, examples.scalar_subquery(), done.scalar_subquery())
    members = select(User.name).join(Member).order_by(User.folded_name)
    with reading() as session:
        return [
            Overview(
                study.id,
                study.name,
                StudySettings(**study.settings),
                Origin(**study.origin),
                study.is_open,
                study.is_for_everyone,
                list(session.scalars(members.where(Member.study_id == study.id))),
                *counts,
            )
            for study, *counts in session.execute(query.order_by(Study.id.desc())).all()
        ]


def find(actor: Actor, name: str) -> Overview:
    known = {study.name: study for study in overviews(actor)}
    if name not in known:
        raise MootcourtError(
            f"There is no study “{name}”; there are: {', '.join(known) or 'none'}."
        )
    return known[name]


def locked(session: Session, study_id: int) -> Study:
    if not (study := assignments.lock_study(session, study_id)):
        raise MootcourtError("This study has been deleted.")
    return study


def set_open(actor: Actor, study_id: int, is_open: bool) -> None:
    require(actor, "researcher")
    with writing() as session:
        locked(session, study_id).is_open = is_open


def set_excluded(actor: Actor, study_id: int, user_id: int, is_excluded: bool) -> None:
    """The annotator's ratings stay stored but do not count, and their places go to others."""
    require(actor, "researcher")
    with writing() as session:
        locked(session, study_id)
        if bool(row := session.get(Exclusion, (study_id, user_id))) == is_excluded:
            return
        if row:
            session.delete(row)
        else:
            session.add(Exclusion(study_id=study_id, user_id=user_id))
        assignments.release_held(session, study_id, user_id)
        done = assignments.of_annotator(study_id, user_id, "done").with_only_columns(
            Assignment.item_id
        )
        assignments.change_places(session, done, +1 if is_excluded else -1)


def adjudicate(actor: Actor, item_id: int, is_valid: bool) -> None:
    actor = require(actor, "researcher")
    with writing() as session:
        if not ((item := session.get(Item, item_id)) and item.kind == "example"):
            raise MootcourtError("There is no such example.")
        session.add(Adjudication(item_id=item_id, user_id=actor.id, is_valid=is_valid))


def remove(actor: Actor, study_id: int, ratings: int) -> None:
    """`ratings` is how many the admin has agreed to lose."""
    require(actor, "admin")
    done = select(func.count()).where(Assignment.study_id == study_id, Assignment.state == "done")
    with writing() as session:
        locked(session, study_id)
        if (stored := session.scalar(done) or 0) > ratings:
            raise MootcourtError(f"The study now has {count(stored, 'rating')}, so it was kept.")
        session.execute(delete(Study).filter_by(id=study_id))
