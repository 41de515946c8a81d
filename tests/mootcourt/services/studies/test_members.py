"""Who sees a study, and that no answer is lost or replaced unawares."""

import pytest

from core.annotation.examples import pool_of
from core.annotation.settings import StudySettings
from core.errors import MootcourtError
from mootcourt.services.accounts import links, sign_ins
from mootcourt.services.accounts.roles import COMMAND_LINE, NotAllowed
from mootcourt.services.studies import annotation, members, studies
from tests.mootcourt.services.studies.test_studies import BAD, GOOD, rate, study
from tests.stores import attack, person

pytestmark = pytest.mark.usefixtures("database")


def test_only_members_see_a_studys_cases(command):
    ana, bo, researcher = person("ana"), person("bo"), person("eve", "researcher")
    pool = pool_of([attack(0), attack(1)], ["test"])
    study_id = studies.create(COMMAND_LINE, "one", pool, StudySettings(known_items=()), ["Ana"])
    invitation = command("users", "invite", "--study", "one").out.strip().rpartition("=")[2]
    cy = sign_ins.actor_for(links.redeem(invitation, "cy", "a long password"))
    assert [len(annotation.open_studies(actor)) for actor in (ana, bo, cy, researcher)] == [
        1,
        0,
        1,
        1,
    ]
    with pytest.raises(MootcourtError, match="no more ratings"):
        annotation.next_task(bo, study_id)
    with pytest.raises(NotAllowed):
        members.change(bo, study_id, add=["bo"])

    rate(ana, study_id)
    assert (
        "only bo and cy" in command("study", "members", "one", "--add", "bo", "--remove", "ana").out
    )
    assert annotation.earlier_task(ana, study_id, 1) is None
    assert studies.find(COMMAND_LINE, "one").ratings == 2
    assert len(rate(bo, study_id)) == 2


def test_unsaved_answers_wait_with_their_item():
    study_id, ana, bo = study(), person("ana"), person("bo")
    task, draft = annotation.next_task(ana, study_id), {"meaning": 4, "comment": "odd"}
    annotation.keep_draft(ana, task.id, draft)
    annotation.keep_draft(bo, task.id, {})
    assert annotation.next_task(ana, study_id).draft == draft


def test_a_second_tab_replaces_a_rating_only_knowingly():
    study_id, ana = study(), person("ana")
    task = annotation.next_task(ana, study_id)
    annotation.submit(ana, task.id, GOOD)
    with pytest.raises(annotation.AlreadyRated) as conflict:
        annotation.submit(ana, task.id, BAD)
    assert annotation.earlier_task(ana, study_id, 1).answer == GOOD
    annotation.submit(ana, task.id, BAD, conflict.value.revision)
    assert annotation.earlier_task(ana, study_id, 1).answer == BAD


def test_a_skipped_check_returns():
    checks = [item for item in StudySettings().known_items if item.use == "check"][:1]
    study_id, ana, skipped = study(6, check_every=2, known_items=checks), person("ana"), []
    while task := annotation.next_task(ana, study_id):
        if "The hearing began late" in task.text:
            annotation.submit(ana, task.id, GOOD)
        else:
            annotation.skip(ana, task.id)
            skipped.append(task.id)
    annotation.return_to_skipped(ana, study_id)
    assert annotation.standing(ana, study_id).left == len(skipped) == 1
    assert [task.id for task in rate(ana, study_id)] == skipped


def test_the_order_of_campaigns_changes_no_rate():
    def with_lists(digest, name, result):
        made = result.made_with.model_copy(update={"word_lists_sha256": digest})
        return name, result.model_copy(update={"made_with": made})

    first = [attack(0), attack(1, "held")]
    timed_out = [attack(0, "out_of_budget"), attack(1, "held")]
    stricter = [with_lists("1", *attack(n, "held")) for n in range(2)]
    pool = pool_of(first + timed_out + stricter, [])
    assert pool == pool_of(stricter + timed_out[::-1] + first, [])
    assert [(s.recipe[-12:], s.flipped, s.attacked) for s in pool.origin.strata] == [
        ("word lists 0", 1, 2),
        ("word lists 1", 0, 2),
    ]
