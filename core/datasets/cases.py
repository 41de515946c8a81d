"""One case as every loader returns it, and what is known of its corpus."""

import hashlib
import random
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import BaseModel

from core.datasets.sheet import Row, columns_of, heading
from core.errors import MootcourtError
from core.text.document import Document
from core.text.edits import Span, blank, gaps
from core.text.normalise import normalise
from core.text.rule import TextRule
from core.text.sections import between, facts_section

_MOST_GROUPS = 200
SPLITS = ("train", "dev", "test")

_NO_LETTERS = bytes(code for code in range(256) if not bytes([code]).isalpha())


@dataclass(frozen=True)
class Case:
    id: str
    text: str
    label: str | None = None
    """A class index, a class name or a list of names, as the source wrote it."""
    split: str | None = None
    subset: str | None = None
    """Scores are also given for each subset."""
    problem: str | None = None
    """Why this row could not be read. It keeps its place, so the other rows go on."""
    other_columns: dict[str, str] = field(default_factory=dict)
    remark: str | None = None
    """What a user should know of how its file was read."""
    selection: Span | None = None
    """The only part that models are given."""
    summary: str | None = None
    """A reference, for summarizers."""
    columns: dict[str, str] = field(default_factory=dict, compare=False)
    """Its whole row, as it was given."""
    caution: str | None = None
    """Why a model's answer to it may mean little."""

    def document(self) -> Document:
        if self.problem:
            raise MootcourtError(self.problem)
        return Document(self.text, tuple(self._unselected))

    def given(self, rule: TextRule) -> str:
        """The text that reaches a model with this rule."""
        return rule.apply(self.document().text)

    def hidden(self, rule: TextRule) -> list[Span]:
        """All that does not."""
        return sorted(self._unselected + rule.hidden(blank(self.text, self._unselected)))

    def misfit(self, rule: TextRule) -> str | None:
        """Why the rule cannot be relied on to keep its outcome from a model."""
        if self.problem:
            return None
        if not rule.finds_its_headings(blank(self.text, self._unselected)):
            return "lacks a heading of the text rule"
        is_emptied = (hidden := self.hidden(rule)) and not normalise(blank(self.text, hidden)).text
        return "has nothing left by the text rule" if is_emptied else None

    @property
    def _unselected(self) -> list[Span]:
        return gaps([self.selection], len(self.text)) if self.selection else []

    @property
    def digests(self) -> list[bytes]:
        """Cases that have one in common must stay in one split."""
        summary = self.summary if self.label is None else None  # Beside a label, it is a remark.
        return [letters_digest(text) for text in (self.text, summary) if text]

    def check_split(self) -> None:
        if self.split not in (None, *SPLITS):
            raise MootcourtError(f"Its split is “{self.split}”, not train, dev or test.")

    def required_label(self) -> str:
        if self.label is None:
            raise MootcourtError("The case has no label.")
        return self.label


class DataNotes(BaseModel, frozen=True):
    """What a model's card says of its training data."""

    name: str
    question: str = "Which label does this text have?"
    description: str = ""
    credit: str = ""
    terms: str = "Not stated."
    limits: tuple[str, ...] = ()
    rule: TextRule = TextRule()
    stock_sentences: tuple[str, ...] = ()
    """Recurring sentences that a researcher found immaterial, with names and numbers masked."""
    sentences: int | None = None
    """For a corpus of summaries: how many sentences its papers extract."""
    titles: dict[str, str] = {}
    """Where several labels can apply: the fuller name under which a label is shown."""
    answers: tuple[str, str] = ("no", "yes")
    """What it is called when such a label does not apply, and when it does."""

    def limited_by(self, *limits: str) -> Self:
        return self.model_copy(update={"limits": (*self.limits, *limits)})


def letters_digest(text: str) -> bytes:
    """Equal for texts that differ only in numbers, spacing, punctuation or letter case."""
    encoded = text.encode(errors="replace")
    return hashlib.sha256(encoded.translate(None, _NO_LETTERS).lower() or encoded).digest()[:16]


def select(cases: Sequence[Case], rule: TextRule, part: str | None = None) -> list[Case]:
    """`part` is "facts", "whole" or two headings, "FROM..TO". By default the rule decides."""
    part = part or ("facts" if rule.takes_facts else "whole")
    if part == "whole":
        return list(cases)
    if part == "facts":
        return [replace(case, selection=facts_section(case.text)) for case in cases]
    if ".." not in part:
        raise MootcourtError("The part is facts, whole, or two headings: “THE FACTS..THE LAW”.")
    after, before = ([heading] if heading.strip() else [] for heading in part.split("..", 1))

    def cut(case: Case) -> Case:
        section, is_found = between(case.text, after, before)
        problem = None if is_found else f"The headings “{part}” are not in it."
        return replace(case, selection=section, problem=case.problem or problem)

    return list(map(cut, cases))


def in_split(cases: Sequence[Case], split: str | None) -> list[Case]:
    """The cases of a split, or "all". By default the test split, if there are several."""
    present = sorted({case.split for case in cases if case.split})
    if split == "all" or (split is None and len(present) < 2):
        return list(cases)
    wanted = split or "test"
    if wanted not in present:
        choices = ", ".join([*present, "all"])
        raise MootcourtError(f"No case is in the split “{wanted}”; choose from: {choices}.")
    # A row that could not be read may belong here, so it is kept to be reported.
    return [case for case in cases if case.split == wanted or (case.problem and not case.split)]


def grouped_by(cases: Sequence[Case], column: str | None) -> list[Case]:
    """With each case's value in the column as its subset."""
    if column is None:
        return list(cases)
    rows = [Row(0, dict(case.columns or case.other_columns)) for case in cases]
    if not any(row.raw(column) is not None for row in rows):
        others = ", ".join(name for name in columns_of(rows) if heading(name) != "text") or "none"
        raise MootcourtError(f"The cases have no column “{column}”; they have: {others}.")
    spellings = {heading(row[column]): row[column] for row in reversed(rows)}
    if len(spellings) > _MOST_GROUPS:
        raise MootcourtError(f"“{column}” has more than {_MOST_GROUPS} different values.")
    values = (spellings[heading(row[column])] or "(empty)" for row in rows)
    return [
        replace(case, subset=f"{column}: {value}")
        for case, value in zip(cases, values, strict=True)
    ]


def sampled(cases: Sequence[Case], most: int | None) -> list[Case]:
    """Always the same ones, in their own order."""
    places = random.Random(0).sample(range(len(cases)), min(len(cases), most or len(cases)))
    return [cases[place] for place in sorted(places)]
