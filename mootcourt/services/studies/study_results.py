"""A study's results, and its files."""

import json
from collections import UserDict
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from typing import Any

from sqlalchemy import Text, cast, select
from sqlalchemy.orm import Session

from core.annotation.answers import Answer
from core.annotation.examples import Content, Example, Origin
from core.annotation.results import Findings, Rating, Results
from core.annotation.settings import StudySettings
from core.errors import MootcourtError
from core.text.edits import apply_edits
from db.tables import (
    Adjudication,
    Assignment,
    Exclusion,
    Item,
    ItemText,
    RatingRevision,
    Study,
    User,
)
from mootcourt.presentation.attack_wording import describe_swap
from mootcourt.presentation.spreadsheets import csv_bytes, xlsx_bytes
from mootcourt.services.accounts.roles import Actor, require
from mootcourt.services.storage.database import reading

EXPORTS = ("ratings.csv", "ratings.jsonl", "ratings.xlsx", "validated.jsonl")


class _Contents(UserDict[int, Any]):
    """Each is parsed when it is first wanted. The rates of a large study need none."""

    def __getitem__(self, item: int) -> Content:
        if isinstance(content := self.data[item], str):
            content = self.data[item] = Content.model_validate_json(content)
        found: Content = content
        return found


def findings(actor: Actor, study_id: int) -> Findings:
    require(actor, "researcher")
    with reading() as session:
        return _findings(session, study_id)


def example(actor: Actor, item_id: int) -> Example:
    """With its edits alone, for blind adjudication."""
    require(actor, "researcher")
    with reading() as session:
        edits = session.get_one(Item, item_id).content["edits"]
        return Example(session.get_one(ItemText, item_id).utf8.decode(), Content(edits=edits))


def export(actor: Actor, study_id: int, name: str) -> bytes:
    """`name` is one of `EXPORTS`."""
    require(actor, "researcher")
    with reading() as session:
        found = _findings(session, study_id)
        make = _validated if name.startswith("validated") else _ratings
        rows = list(make(session, study_id, found))
    if not rows:
        lacking = "valid example" if make is _validated else "rating"
        raise MootcourtError(f"There is nothing to export: this study has no {lacking} yet.")
    if name.endswith(".jsonl"):
        return "".join(json.dumps(row) + "\n" for row in rows).encode()
    return xlsx_bytes(rows) if name.endswith(".xlsx") else csv_bytes(rows)


def _findings(session: Session, study_id: int) -> Findings:
    if not (study := session.get(Study, study_id)):
        raise MootcourtError("This study has been deleted.")
    items = select(Item.id, cast(Item.content, Text), Item.content["stratum"].as_integer())
    rows = session.execute(items.filter_by(study_id=study_id).order_by(Item.id)).all()
    is_current = (RatingRevision.assignment_id == Assignment.id) & (
        RatingRevision.revision == Assignment.revision
    )
    ratings = (
        select(
            cast(RatingRevision.answer, Text),
            Assignment.item_id,
            Assignment.kind,
            Assignment.user_id,
        )
        .add_columns(Assignment.seconds, Assignment.shows_altered, Assignment.called_altered)
        .join_from(Assignment, RatingRevision, is_current)
        .where(Assignment.study_id == study_id)
    )
    verdicts = select(Adjudication.item_id, Adjudication.is_valid).join(Item)
    verdicts = verdicts.where(Item.study_id == study_id).order_by(Adjudication.id)
    answer_in = cache(Answer.model_validate_json)  # Most ratings are one of a few dozen.
    results = Results(
        StudySettings(**study.settings),
        Origin(**study.origin),
        _Contents({item: content for item, content, _ in rows}),
        {item: stratum for item, _, stratum in rows if stratum is not None},
        [
            Rating(item, kind, annotator, answer_in(answer), seconds or 0, shows, called)
            for answer, item, kind, annotator, seconds, shows, called in session.connection()
            .execute(ratings)
            .all()
        ],
        set(session.scalars(select(Exclusion.user_id).filter_by(study_id=study_id))),
        {row.item_id: row.is_valid for row in session.execute(verdicts)},
    )
    return Findings(results, {user.id: user.name for user in session.scalars(select(User))})


def _ratings(session: Session, study_id: int, found: Findings) -> Iterator[dict[str, Any]]:
    """Every revision of every rating, whether it counts or not."""
    results = found.results
    query = (
        select(Assignment, RatingRevision)
        .join(RatingRevision)
        .where(Assignment.study_id == study_id)
    )
    for assignment, rating in session.execute(query.order_by(RatingRevision.id)):
        item, answer = assignment.item_id, Answer(**rating.answer)
        content, is_asked = results.contents[item], assignment.called_altered is not None
        stratum = None if content.stratum is None else results.origin.strata[content.stratum]
        swaps = list(map(describe_swap, content.changes))
        yield {
            "item": item,
            "kind": assignment.kind,
            "case": content.case_id,
            "model": stratum.model if stratum else None,
            "recipe": stratum.recipe if stratum else None,
            "edits": "; ".join(swaps),
            "annotator": found.annotators[assignment.user_id],
            "annotator_is_excluded": assignment.user_id in results.excluded,
            "revision": rating.revision,
            "is_current": rating.revision == assignment.revision,
            **answer.model_dump(),
            "flagged": "; ".join(swaps[place] for place in answer.flagged),
            "passes": results.settings.rule.passes(answer),
            "shown_altered": assignment.shows_altered if is_asked else None,
            "called_altered": assignment.called_altered,
            "seconds": round(assignment.seconds or 0, 1),
            "time": datetime.fromtimestamp(rating.created_at, UTC).isoformat(timespec="seconds"),
            "known_valid": content.known_valid,
            "adjudicated_valid": results.adjudicated.get(item),
            "example_is_valid": results.verdicts.get(item),
        }


def _validated(session: Session, study_id: int, found: Findings) -> Iterator[dict[str, Any]]:
    for item, is_valid in found.results.verdicts.items():
        if is_valid:
            content, text = found.results.contents[item], session.get_one(ItemText, item).utf8
            yield {
                "id": content.case_id,
                "text": apply_edits(text.decode(), [reported.edit for reported in content.edits]),
                "original_text": text.decode(),
                "label": content.label,
                "label_is_predicted": not content.is_true_label,
                "edits": [edit.model_dump(exclude_none=True) for edit in content.edits],
            }
