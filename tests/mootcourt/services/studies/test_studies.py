import csv
import io
import json
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import numpy as np
import openpyxl
import pytest

from core.annotation.answers import Answer
from core.annotation.examples import pool_of
from core.annotation.settings import StudySettings, ValidityRule
from core.datasets.cases import Case, DataNotes
from core.errors import MootcourtError
from core.text.files import File
from mootcourt.services.accounts.roles import COMMAND_LINE, NotAllowed
from mootcourt.services.attacks import refusals
from mootcourt.services.classification.examples import read_examples
from mootcourt.services.datasets.datasets import Data
from mootcourt.services.studies import annotation, studies, study_results
from tests.core.attacks.offers import versions_of
from tests.stores import TEXT, attack, person, results_file
from trainers.classifiers.data import TrainingData

pytestmark = pytest.mark.usefixtures("database")
GOOD = Answer(meaning=5, is_grammatical=True, legal_effect="same")
BAD = Answer(meaning=2, is_grammatical=True, legal_effect="changed", flagged=(1,), comment="=1+1\0")


def study(flips=4, held=4, **settings):
    attacks = [attack(n, "flipped" if n < flips else "held") for n in range(flips + held)]
    chosen = StudySettings(**{"known_items": ()} | settings)
    return studies.create(
        COMMAND_LINE, "one", pool_of(attacks, ["test"]), chosen, is_for_everyone=True
    )


def rate(actor, study_id, answer=lambda task: GOOD):
    seen = []
    while task := annotation.next_task(actor, study_id):
        annotation.submit(actor, task.id, answer(task))
        seen.append(task)
    return seen


def results(study_id):
    return study_results.findings(COMMAND_LINE, study_id).results


def test_the_sample_is_seeded_stratified_and_counts_each_attack_once():
    many = [attack(n) for n in range(30)] + [
        attack(30, "already_wrong"),
        attack(31, "out_of_budget"),
    ]
    few = [attack(n, recipe="typos") for n in range(3)]
    torn = results_file(many + many[:5] + few) + b'{"id": "x", "error": "Empty."}\n{"id": "to'
    pool = studies.pool_in(
        COMMAND_LINE, [File("r.jsonl", b"\xef\xbb\xbf" + torn.replace(b"\n", b"\r\n"))]
    )
    assert [(s.flipped, s.attacked) for s in pool.origin.strata] == [(30, 31), (3, 3)]
    sample = pool.sample(StudySettings(examples=10))
    assert sorted(example.content.stratum for example in sample) == [0] * 7 + [1] * 3
    assert (
        sample
        == pool.sample(StudySettings(examples=10))
        != pool.sample(StudySettings(examples=10, seed=1))
    )
    assert all(example.text.startswith(TEXT[:40]) for example in sample)
    lone = File("attack.json", few[0][1].model_dump_json(indent=2).encode())
    assert studies.pool_in(COMMAND_LINE, [lone]).origin.strata[0].attacked is None
    for content, cause in [
        (b"id,text", "not a file of attack"),
        (b"[1]", "not a file"),
        (results_file(few).replace(b"\n", b",\n", 1), "record 1 is damaged"),
        (b"", "None of"),
    ]:
        with pytest.raises(MootcourtError, match=cause):
            studies.pool_in(COMMAND_LINE, [File("r.jsonl", content)])


def test_practice_comes_first_checks_are_mixed_in_and_neither_counts():
    study_id, ana = (
        study(12, 12, annotators=1, check_every=4, known_items=StudySettings().known_items),
        person("ana"),
    )
    first = annotation.next_task(ana, study_id)
    assert "Look again" in annotation.submit(ana, first.id, GOOD.model_copy(update={"meaning": 1}))
    seen = rate(ana, study_id)
    assert [task.is_practice for task in seen[:5]] == [True] * 4 + [False]
    assert not any(word in repr(seen) for word in ("hidden-model", "guided", "grave", "attacked-"))
    (quality,), (found,) = results(study_id).quality(), results(study_id).validated()
    assert (quality.examples, quality.checks in (3, 4), quality.hasty) == (12, True, 12)
    assert (found.rated, found.valid, found.rate.value) == (12, 12, 0.5)


def test_the_validated_rate_follows_the_rule_ties_and_adjudication():
    study_id, (ana, bo) = study(annotators=2), map(person, ["ana", "bo"])
    rate(ana, study_id, lambda task: BAD if task.text.endswith("a.") else GOOD)
    assert next(results(study_id).validated()).rate is None
    rate(bo, study_id, lambda task: BAD if task.text.endswith(("a.", "b.")) else GOOD)
    (found,), (tie,) = results(study_id).validated(), results(study_id).disputed()
    assert (found.valid, found.rated) == (2, 3)
    studies.adjudicate(COMMAND_LINE, tie, False)
    after = results(study_id)
    (found,) = after.validated()
    assert found.rate.low < found.rate.value == 0.5 * 0.5 < found.rate.high
    assert (after.disputed(), len(after.ratings)) == ([], 8)
    assert [quality.agreement for quality in after.quality()] == [0.75, 0.75]
    assert after.rejected() == [("big", "large", 3, 8)]
    unsure = GOOD.model_copy(update={"legal_effect": "unsure"})
    assert [ValidityRule(unsure_passes=x).passes(unsure) for x in (False, True)] == [False, True]
    assert [ValidityRule(passed_by=x).verdict(2, 3) for x in ("most", "all")] == [True, False]


def test_a_repeat_adds_nothing_and_a_correction_keeps_the_first_answer():
    study_id, ana = study(), person("ana")
    task = annotation.next_task(ana, study_id)
    assert annotation.next_task(ana, study_id) == task
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: annotation.submit(ana, task.id, GOOD), range(4)))
    annotation.submit(ana, annotation.earlier_task(ana, study_id, 1).id, BAD, replaces=1)
    assert annotation.earlier_task(ana, study_id, 1).answer == BAD
    assert annotation.standing(ana, study_id) == annotation.Standing(1, 3, 0)
    files = {
        name: study_results.export(COMMAND_LINE, study_id, name)
        for name in study_results.EXPORTS[:-1]
    }
    rows = list(map(json.loads, files["ratings.jsonl"].splitlines()))
    assert [(row["meaning"], row["is_current"]) for row in rows] == [(5, False), (2, True)]
    assert (
        list(csv.DictReader(io.StringIO(files["ratings.csv"].decode())))[1]["comment"][:5]
        == "'=1+1"
    )
    sheet = openpyxl.load_workbook(io.BytesIO(files["ratings.xlsx"])).active
    assert [cell.data_type for cell in sheet[3] if str(cell.value).startswith("=1+1")] == ["s"]


def test_nobody_reads_or_writes_anothers_ratings():
    study_id, ana, eve = study(), person("ana"), person("eve", "admin")
    annotation.submit(ana, (task := annotation.next_task(ana, study_id)).id, GOOD)
    assert annotation.earlier_task(eve, study_id, 1) is None
    for service, *more in [
        (annotation.submit, BAD),
        (annotation.skip,),
        (annotation.call_altered, True),
    ]:
        with pytest.raises(NotAllowed):
            service(eve, task.id, *more)
    assert all(seen.answer is None for seen in rate(eve, study_id))


def test_skipped_and_abandoned_items_go_to_others_within_the_quota(monkeypatch):
    study_id, (ana, bo) = study(1, annotators=1), map(person, ["ana", "bo"])
    annotation.skip(ana, annotation.next_task(ana, study_id).id)
    assert annotation.next_task(ana, study_id) is None
    annotation.return_to_skipped(ana, study_id)
    left = annotation.next_task(ana, study_id)
    assert annotation.next_task(bo, study_id) is None
    monkeypatch.setattr(annotation, "HELD_SECONDS", -1)
    assert len(rate(bo, study_id)) == 1
    with pytest.raises(MootcourtError, match="others have rated it"):
        annotation.submit(ana, left.id, GOOD)


def test_an_excluded_annotator_is_replaced_and_nothing_is_deleted_unasked():
    study_id, (ana, bo) = study(annotators=1), map(person, ["ana", "bo"])
    rate(ana, study_id)
    studies.set_excluded(COMMAND_LINE, study_id, ana.id, True)
    assert (results(study_id).verdicts, annotation.open_studies(ana)) == ({}, [])
    rate(bo, study_id, lambda task: BAD)
    assert (set(results(study_id).verdicts.values()), len(results(study_id).ratings)) == (
        {False},
        8,
    )
    studies.set_open(COMMAND_LINE, study_id, False)
    with pytest.raises(MootcourtError, match="no more ratings"):
        annotation.next_task(bo, study_id)
    with pytest.raises(MootcourtError, match="now has 8 ratings"):
        studies.remove(COMMAND_LINE, study_id, 4)
    studies.remove(COMMAND_LINE, study_id, 8)
    assert studies.overviews(COMMAND_LINE) == []


def test_the_unmarked_passage_comes_before_the_edits_and_has_controls():
    study_id, ana = study(30, annotators=1, asks_if_altered=True), person("ana")
    while task := annotation.next_task(ana, study_id):
        assert (task.text, task.edits) == ("", ())
        with pytest.raises(MootcourtError, match="First say"):
            annotation.submit(ana, task.id, GOOD)
        is_altered = "large" in task.unmarked
        for call in (is_altered, not is_altered):
            annotation.call_altered(ana, task.id, call)
        assert len(annotation.next_task(ana, study_id).edits) == 2
        annotation.submit(ana, task.id, GOOD)
    assert [results(study_id).called_altered(shown).value for shown in (True, False)] == [1, 0]


def test_valid_examples_can_be_trained_on_and_rejected_swaps_guarded(command, tmp_path):
    (tmp_path / "r.jsonl").write_bytes(results_file(map(attack, range(2))))
    assert (
        "2 examples"
        in command(
            "study", "create", "s", tmp_path / "r.jsonl", "--annotators", 1, "--everyone"
        ).out
    )
    study_id = studies.find(COMMAND_LINE, "s").id
    assert "no rating yet" in command("study", "export", "s", tmp_path / "none.csv").err
    rate(person("ana"), study_id, lambda task: BAD if task.text.endswith("case b.") else GOOD)
    assert "1 / 2 / 2" in command("study", "results", "s").out
    command("study", "export", "s", file := tmp_path / "valid.jsonl", "--validated")
    row = json.loads(file.read_text())
    assert [row["original_text"][e["start"] : e["end"]] for e in row["edits"]] == [
        edit["original"] for edit in row["edits"]
    ]
    data, nothing = Data([], DataNotes(name="")), SimpleNamespace(truth=np.zeros(0))
    training = TrainingData(data.notes, ("grave", "calm"), nothing, nothing)
    assert read_examples(file, data, training) == [(attack(0)[1].adversarial_text, 1)]
    with pytest.raises(MootcourtError, match="development or test"):
        read_examples(file, Data([Case("t", TEXT.format("a"), split="test")], data.notes), training)

    text = "He purchased a plot prior to the trial."
    before = versions_of(text)
    refusals.refuse(COMMAND_LINE, [("Prior  to", "before")] * 2)
    assert before - versions_of(text) == {"He purchased a plot before the trial."}
    refusals.allow(COMMAND_LINE, [("prior to", "Before")])
    assert versions_of(text) == before


def test_a_change_of_several_edits_is_flagged_and_rejected_as_one():
    name, result = attack(0)
    edits = [edit.model_copy(update={"change": 0, "kind": "term"}) for edit in result.edits]
    pool = pool_of([(name, result.model_copy(update={"edits": edits}))], ["one"])
    settings = StudySettings(annotators=1, known_items=())
    study_id, ana = (
        studies.create(COMMAND_LINE, "whole", pool, settings, is_for_everyone=True),
        person("ana"),
    )
    task, answer = (
        annotation.next_task(ana, study_id),
        {"meaning": 2, "is_grammatical": True, "legal_effect": "same"},
    )
    with pytest.raises(MootcourtError, match="not one of this item's"):
        annotation.submit(ana, task.id, Answer(**answer, flagged=(1,)))
    annotation.submit(ana, task.id, Answer(**answer, flagged=(0,)))
    rejected = study_results.findings(COMMAND_LINE, study_id).results.rejected()
    assert rejected == [("began big", "started large", 1, 1)]


@pytest.mark.parametrize(("examples", "every"), [(1, 8), (5, 8), (13, 4), (9, 2), (30, 2)])
def test_the_count_of_items_left_falls_by_one_with_every_kind_of_item(examples, every):
    known = StudySettings().known_items
    study_id, ana, counts = (
        study(examples, examples, check_every=every, known_items=known),
        person("ana"),
        [],
    )
    while task := annotation.next_task(ana, study_id):
        counts.append(annotation.standing(ana, study_id).left)
        annotation.submit(ana, task.id, Answer(meaning=5, is_grammatical=True, legal_effect="same"))
    assert counts == list(range(len(counts), 0, -1))
