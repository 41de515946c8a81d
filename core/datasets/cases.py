"""One case as every loader returns it, and what is known of its corpus."""

from dataclasses import dataclass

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
