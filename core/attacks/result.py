"""What an attack found, and how. docs/formats.md describes its JSON."""

from typing import Literal

from pydantic import BaseModel

from core.attacks.recipes import Recipe, TextAttackRecipe
from core.attacks.settings import AttackSettings
from core.judgment.outcome import Outcome
from core.text.edits import Edit

Status = Literal["flipped", "held", "out_of_budget", "already_wrong"]


class ReportedEdit(BaseModel, frozen=True):
    start: int
    end: int
    original: str
    replacement: str
    probabilities: list[float] | None = None
    """After this edit and those before it, if the result was traced."""

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.replacement)


class Provenance(BaseModel, frozen=True):
    mootcourt: str
    model: str
    model_sha256: str
    text_sha256: str
    word_lists_sha256: str
    recipe: Recipe | TextAttackRecipe
    settings: AttackSettings


class AttackResult(BaseModel, frozen=True):
    format_version: int = 1
    status: Status
    labels: tuple[str, ...]
    true_label: int | None
    before: Outcome
    after: Outcome
    edits: list[ReportedEdit]
    """In the order they were made. Unless the status is `flipped`, they are the best attempt."""
    adversarial_text: str
    seconds: float
    queries: int
    forward_passes: int
    made_with: Provenance | None = None
