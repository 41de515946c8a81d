"""Simulated annotators, for load tests. No figure from them says anything about people."""

import json
import random
import subprocess
import sys
import threading
from collections import Counter
from collections.abc import Iterator

from sqlalchemy import select

from core.annotation.answers import Answer
from core.annotation.examples import Content, Example, Origin, Pool, Stratum
from core.annotation.settings import StudySettings
from core.attacks.result import ReportedEdit
from db.tables import Assignment, Item, RatingRevision, User
from mootcourt.services.accounts.roles import COMMAND_LINE, Actor
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.storage.database import reading, writing
from mootcourt.services.studies import annotation, studies


def made_up_study(name: str, examples: int, annotators: int = 3) -> int:
    text = next(iter(sample_cases().values()))
    starts = [text.index(word) for word in ("applicant", "court", "detention")]
    edits = [
        ReportedEdit(change=s, start=s, end=s + 5, original=text[s : s + 5], replacement="x")
        for s in starts
    ]
    example = Example(text, Content(edits=sorted(edits, key=lambda e: e.start), stratum=0))
    stratum = Stratum(model="none", recipe="none", attacked=examples, flipped=examples)
    pool = Pool(Origin(sources=("a load test",), strata=(stratum,)), [[example] * examples])
    settings = StudySettings(examples=examples, annotators=annotators, known_items=())
    return studies.create(COMMAND_LINE, name, pool, settings, is_for_everyone=True)


def add_annotators(count: int) -> list[int]:
    """They have no password."""
    names = [f"simulated {number}" for number in range(count)]
    users = [User(name=n, folded_name=n, role="annotator", password_hash="") for n in names]
    with writing() as session:
        session.add_all(users)
    return [user.id for user in users]


def start(study: int, annotators: list[int], processes: int) -> list[subprocess.Popen[str]]:
    """A thread each. A process prints a line for each rating that it was told is saved."""
    return [
        subprocess.Popen(
            [
                sys.executable,
                "-m",
                "benchmarks.support.annotators",
                *map(str, [study, *annotators[n::processes]]),
            ],
            stdout=subprocess.PIPE,
            text=True,
        )
        for n in range(processes)
    ]


def faults(study: int, acknowledged: list[str]) -> Iterator[str]:
    """Ratings that are lost or doubled, and items beyond their quota."""
    query = select(RatingRevision.assignment_id, RatingRevision.answer).join(Assignment)
    taken = select(Assignment.item_id).where(Assignment.state.in_(["held", "done"]))
    with reading() as session:
        stored = session.execute(query.where(Assignment.study_id == study)).all()
        places = Counter(session.scalars(taken))
        left = session.execute(select(Item.id, Item.places_left).filter_by(study_id=study)).all()
    quota = next(s.settings.annotators for s in studies.overviews(COMMAND_LINE) if s.id == study)
    if len(answers := {row.assignment_id: row.answer for row in stored}) < len(stored):
        yield "doubled"
    for task, answer in map(json.loads, acknowledged):
        if answers.get(task) != answer:
            yield f"lost {task}"
    yield from (f"item {item}" for item, free in left if free < 0 or places[item] + free != quota)


def _rate(study: int, annotator: int) -> None:
    actor, rng = Actor(annotator, "simulated", "annotator"), random.Random(annotator)
    while task := annotation.next_task(actor, study):
        answer = Answer(meaning=rng.randint(1, 5), is_grammatical=True, legal_effect="same")
        for _ in range(1 + (rng.random() < 0.05)):  # Now and then a key is pressed twice.
            annotation.submit(actor, task.id, answer)
        sys.stdout.write(json.dumps([task.id, answer.model_dump(mode="json")]) + "\n")
        sys.stdout.flush()


if __name__ == "__main__":
    for number in sys.argv[2:]:
        threading.Thread(target=_rate, args=(int(sys.argv[1]), int(number))).start()
