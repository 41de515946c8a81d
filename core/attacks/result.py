"""What an attack found, and how. docs/formats.md describes its JSON."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel

from core.attacks.recipes import Recipe, TextAttackRecipe
from core.attacks.settings import AttackSettings
from core.judgment.outcome import Outcome
from core.text.edits import Edit, apply_edits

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


def undo_edits(edited: str, edits: Sequence[ReportedEdit]) -> str | None:
    """The text that they were made to, or None if they do not fit this one."""
    undone, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit.start):
        start = edit.start + shift
        is_whole = len(edit.original) == edit.end - edit.start
        if not (is_whole and edited.startswith(edit.replacement, start)):
            return None
        undone.append(Edit(start, start + len(edit.replacement), edit.original))
        shift += edit.edit.growth
    try:
        return apply_edits(edited, undone)
    except ValueError:
        return None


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
