"""One case as every loader returns it, and what is known of its corpus."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel

from core.errors import MootcourtError
from core.text.document import Document


@dataclass(frozen=True)
class Case:
    id: str
    text: str
    label: str | None = None
    """A class index or a class name, as the source wrote it."""
    split: str | None = None
    subset: str | None = None
    """Scores are also given for each subset."""
    problem: str | None = None
    """Why this row could not be read. It keeps its place, so the other rows go on."""
    other_columns: dict[str, str] = field(default_factory=dict)

    def document(self) -> Document:
        if self.problem:
            raise MootcourtError(self.problem)
        return Document(self.text)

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
