"""A model does not answer on its own verdict or on another language, and marks what is strange."""

import csv
import json
from pathlib import Path

import pytest

import mootcourt
from core.datasets.cases import Case, select
from core.datasets.corpora.registry import find_corpus
from core.errors import MootcourtError
from core.text.language import foreign_language
from core.text.outcome import are_outcomes, own_outcome
from core.text.rule import TextRule
from mootcourt.services.datasets.samples import sample_cases
from mootcourt.services.models.admission import UNLIKE, admit

INPUTS = Path(__file__).parents[3] / "inputs"
STORY = (
    "The tenant rented a flat above a bakery for six years. After a storm the roof leaked, and she "
    "stopped paying the rent. The landlord sued for possession. The county court dismissed the "
    "claim, and the Court of Appeal allowed the landlord’s appeal. "
)


def text_of(name):
    return (INPUTS / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "name", ["control", "subject-hyphen", "procedure-and-facts", "glued", "one-line"]
)
def test_only_the_facts_are_read_however_the_judgment_is_laid_out(name):
    (case,) = select([Case("", text_of(f"{name}.txt"))], TextRule())
    facts = case.document().text.strip()
    assert facts.startswith("1. The applicant, Ms Irena")
    assert facts.endswith("giving detailed reasons.")


@pytest.mark.parametrize(
    "ending",
    [
        "For these reasons I would dismiss the appeal.",
        "In our view the judge was right. The appeal is therefore allowed.",
        "We see no error. The judgment of the Court of Appeals is reversed.\n\nIt is so ordered.",
        "We accordingly affirm.",
        "We see no merit in it.\nAppeal dismissed.",
        "In the result, this appeal fails and is dismissed with costs.",
        "\n\nORDER\n\nThe motion to dismiss is GRANTED.",
        "We have read the record.\n\nReversed and remanded.",
    ],
)
def test_a_judgment_of_any_court_is_refused_until_a_part_is_chosen(ending):
    with pytest.raises(MootcourtError, match="states its own outcome"):
        mootcourt.predict(STORY + ending, "echr-linear")
    assert mootcourt.predict(STORY + ending, "echr-linear", part="whole").label
    assert mootcourt.predict(STORY + ending, "scotus-linear").label


@pytest.mark.parametrize(
    "text",
    [
        STORY,
        STORY + "It held: “For these reasons, the Court dismisses the appeal. We so order.”",
        "The appeal is dismissed.",
        "We affirm.",
        "Mr Şükrü Öztürk, Ms Ayşe Yıldırım and Mr Çağlar Gündoğdu, Diyarbakır, Şırnak, Elazığ.",
        "Res judicata; habeas corpus granted ex parte.",
        *sample_cases().values(),
    ],
)
def test_facts_and_short_texts_are_ordinary_input(text):
    assert (own_outcome(text), foreign_language(text)) == (None, None)


def test_no_case_of_the_echr_corpus_is_refused(real_data):
    cases = find_corpus("echr").load(real_data / "echr.tar.xz")
    readable = [case for case in cases[::5] if any(map(str.isalpha, case.text))]
    admitted = admit(readable, "echr")
    assert [case.id for case in admitted if case.problem] == []
    assert sum(bool(case.caution) for case in admitted) <= len(admitted) / 100


def test_every_command_refuses_a_verdict_and_another_language(command):
    for name in ("predict", "explain", "attack"):
        for file, cause in [("just-satisfaction", "its own outcome"), ("french", "is in French")]:
            done = command(name, INPUTS / f"{file}.txt", "--model", "echr-linear")
            assert (done.code, done.out, cause in done.err) == (1, "", True)


def test_a_strange_text_is_marked_wherever_its_answer_goes(command, tmp_path):
    recipe = INPUTS / "recipe.txt", "--model", "echr-linear"
    assert UNLIKE in command("predict", *recipe).out
    for name in ("predict", "explain"):
        assert command(name, *recipe, "--json").rows[0]["caution"] == UNLIKE
    command("attack", *recipe, "--no-guard", "--output", tmp_path)
    assert json.loads((tmp_path / "results.jsonl").read_text())["caution"] == UNLIKE
    with (tmp_path / "cases.csv").open(encoding="utf-8-sig") as table:
        assert next(csv.DictReader(table))["caution"] == UNLIKE
    for ask in (mootcourt.predict, mootcourt.explain):
        answer = ask(text_of("recipe.txt"), "echr-linear")
        assert all(
            UNLIKE in shown for shown in (answer.caution, repr(answer), answer._repr_html_())
        )
    assert not any(mootcourt.predict(t, "echr-linear").caution for t in sample_cases().values())


@pytest.mark.parametrize(
    ("labels", "expected"),
    [
        (["Allowed", "Dismissed", "In part"], True),
        (["0", "1"], True),
        (["LABEL_0", "LABEL_1"], True),
        (["no_violation", "violation"], True),
        (["civil", "criminal"], False),
        ([str(number) for number in range(13)], False),
    ],
)
def test_outcomes_are_told_from_topics(labels, expected):
    assert are_outcomes(labels, "Which label does this text have?") == expected


@pytest.mark.parametrize("given", [{"a": "dictionary"}, None, b"bytes"])
def test_python_names_a_wrong_type(given):
    with pytest.raises(MootcourtError, match="one string"):
        mootcourt.predict(given, "echr-linear")
    with pytest.raises(MootcourtError, match="A model is a name"):
        mootcourt.predict("Bail was refused.", given)
