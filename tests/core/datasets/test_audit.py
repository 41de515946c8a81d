import random
from dataclasses import replace

import pytest

from core.datasets.audit.run import audit
from core.datasets.cases import Case
from core.datasets.corpora.echr import load_echr
from core.progress import ignore_progress
from core.text.rule import TextRule

WORDS = [a + b + c for a in "bdgklmnprs" for b in "aeiou" for c in ("ta", "n", "ro", "x")]
VERDICTS = ["The appeal is therefore dismissed with costs.", "We allow the appeal and remit it."]


def prose(chance, sentences):
    return " ".join(
        " ".join(chance.choices(WORDS, k=chance.randint(5, 13))).capitalize() + "."
        for _ in range(sentences)
    )


def corpus(write, count=240):
    chance = random.Random(0)
    return [
        Case(f"c{n}", write(chance, n % 2), ["lost", "won"][n % 2], "train") for n in range(count)
    ]


def run(cases, rule=None):
    return audit(cases, None, rule or TextRule(), ignore_progress)


def kinds(found):
    return {alarm.kind for alarm in found.alarms}


def shuffled(cases, seed):
    labels = random.Random(seed).sample([case.label for case in cases], len(cases))
    return [replace(case, label=label) for case, label in zip(cases, labels, strict=True)]


def with_verdict(chance, label):
    return f"{prose(chance, 12)} {VERDICTS[label]} {prose(chance, 12)}"


def test_a_planted_verdict_is_quoted_and_a_rule_removes_it():
    cases = corpus(with_verdict)
    found = run(cases)
    assert kinds(found) == {"phrase", "whole text"}
    giveaways = {phrase.words: phrase.label for phrase in found.phrases if phrase.is_giveaway}
    assert giveaways["the appeal is therefore dismissed with costs"] == "lost"
    assert kinds(run(cases, TextRule(drop_phrase=["the appeal"]))) == set()


def test_a_verdict_in_a_quarter_of_the_cases_is_found():
    cases = corpus(
        lambda c, label: with_verdict(c, label) if c.random() < 0.25 else prose(c, 25), 600
    )
    assert "phrase" in kinds(run(cases))


@pytest.mark.parametrize(
    ("kind", "write", "evidence"),
    [
        (
            "formatting",
            lambda c, y: f"{1 + y * c.randint(3, 8)}. {prose(c, 20)}",
            "paragraph number",
        ),
        ("formatting", lambda c, y: prose(c, 20).replace(". ", [". ", ".  "][y]), "double spaces"),
        ("length", lambda c, y: prose(c, c.randint(15, 30) + 12 * y), "number of words"),
        ("opening words", lambda c, y: f"{VERDICTS[y]} {prose(c, 20)}", "dismissed"),
        ("closing words", lambda c, y: f"{prose(c, 20)} {VERDICTS[y]}", "dismissed"),
    ],
)
def test_each_view_finds_its_own_leak(kind, write, evidence):
    (alarm,) = [alarm for alarm in run(corpus(write)).alarms if alarm.kind == kind]
    assert evidence in alarm.message


@pytest.mark.parametrize("count", [40, 100, 400])
def test_shuffled_labels_raise_no_alarm(count):
    cases = corpus(with_verdict, count)
    assert [run(shuffled(cases, seed)).alarms for seed in range(3)] == [[], [], []]


def test_duplicates_balance_and_lengths():
    cases = corpus(lambda chance, label: prose(chance, 3), 10)
    copy = Case("copy", f"7.  {cases[0].text.upper()}", "won", "test")
    found = run([*cases, copy, Case("unlabelled", "Words.")])
    assert found.duplicates.across_splits == found.duplicates.with_other_labels == [["c0", "copy"]]
    assert found.balance == {"train": {"lost": 5, "won": 5}, "test": {"lost": 0, "won": 1}}
    lengths = sorted(len(case.text.split()) for case in [*cases, copy])
    assert (found.lengths.median, found.lengths.longest) == (lengths[5], lengths[-1])
    assert found.unusable == 1
    assert sum(map(sum, found.lengths.counts.values())) == 11
    assert (kinds(found), found.probes) == (set(), [])
    assert "No leak was looked for" in found.notes[0]
    assert "scored on what it saw" in found.notes[1]


def test_test_cases_inform_no_probe():
    leaky = [replace(case, split="test") for case in corpus(with_verdict)]
    assert kinds(run(corpus(lambda chance, label: prose(chance, 7)) + leaky)) == set()


def test_the_shortcuts_of_echr(real_data):
    cases = [case for case in load_echr(real_data / "echr.tar.xz") if case.split == "train"][::5]
    found = run(cases)
    messages = {alarm.kind: alarm.message for alarm in found.alarms}
    assert "first paragraph number is above" in messages["formatting"]
    assert "opening formula" in messages["opening words"]
    assert all("judgments" in probe.by_subset for probe in found.probes)
    assert run(shuffled(cases, 0)).alarms == []
