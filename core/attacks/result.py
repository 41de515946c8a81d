"""What an attack found, and how. docs/formats.md describes its JSON."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, computed_field, model_validator

from core.attacks.change import Change, Kind, swap_of
from core.attacks.levels import LEVELS, Level
from core.attacks.recipes import Recipe, TextAttackRecipe, Typos
from core.attacks.settings import AttackSettings
from core.errors import MootcourtError
from core.judgment.outcome import Outcome
from core.text.edits import Edit, apply_edits

Status = Literal["flipped", "held", "out_of_budget", "already_wrong", "unconfirmed"]

_FORMAT_VERSION = 2


class ReportedEdit(BaseModel, frozen=True):
    start: int
    end: int
    original: str
    replacement: str
    change: int
    """The number of its change, from 0. The edits of one change are made together."""
    kind: str = Kind.SYNONYM.value
    level: Level | None = None
    """None where it was not recorded, as in a study's known answers."""
    probabilities: list[float] | None = None
    """After its change and those before it, if the result was traced."""

    @property
    def edit(self) -> Edit:
        return Edit(self.start, self.end, self.replacement)


def _numbered(edits: Any) -> Any:
    """In version 1, each edit was a change of its own."""
    if not isinstance(edits, list | tuple):
        return edits
    return [{"change": n} | e if isinstance(e, dict) else e for n, e in enumerate(edits)]


ReportedEdits = Annotated[list[ReportedEdit], BeforeValidator(_numbered)]


class ReportedChange(tuple[ReportedEdit, ...]):
    """The edits of one change, in the text's order."""

    @property
    def swap(self) -> tuple[str, str]:
        return swap_of((edit.original, edit.replacement) for edit in self)

    @property
    def change(self) -> Change:
        return Change(tuple(e.edit for e in self), self[0].kind, self[0].level or "unguarded")


def reported(text: str, changes: Iterable[Change]) -> list[ReportedEdit]:
    return [
        ReportedEdit(
            **edit._asdict(),
            original=text[edit.start : edit.end],
            change=number,
            kind=str(kind),
            level=level,
        )
        for number, (edits, kind, level, *_) in enumerate(changes)
        for edit in edits
    ]


def changes_in(edits: Iterable[ReportedEdit]) -> list[ReportedChange]:
    """In the order of each one's first edit."""
    by_number = defaultdict(list)
    for edit in edits:
        by_number[edit.change].append(edit)
    return list(map(ReportedChange, by_number.values()))


def undo_edits(edited: str, edits: Sequence[ReportedEdit]) -> str | None:
    """The text that they were made to, or None if they do not fit this one."""
    undone, shift = [], 0
    for edit in sorted(edits, key=lambda edit: edit.edit.span):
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
    recipe: Recipe | TextAttackRecipe | None
    """This and the settings are None if the text was reworded by hand, without an attack."""
    settings: AttackSettings | None
    sensitivity_test: str | None = None
    """If its change was made by one, and not by a search."""
    guide: str | None = None
    own_parts: list[str] = []
    """A user's transformations and constraints, each with a digest of its source."""


class Repeats(BaseModel, frozen=True):
    """Both sides of a flip were put to the model again."""

    asked: int
    changed: int


class Revision(BaseModel, frozen=True):
    """How a result differs from what its search found."""

    switched_off: int = 0
    """Changes that were taken back."""
    is_reworded: bool = False
    replayed_from: str | None = None
    """The model that was attacked, if this is another's answer to the same changes."""


class AttackResult(BaseModel, frozen=True):
    format_version: int = _FORMAT_VERSION
    status: Status
    question: str | None = None
    """The title of the label that was attacked, if the model is multi-label."""
    labels: tuple[str, ...]
    true_label: int | None
    before: Outcome
    after: Outcome
    edits: ReportedEdits
    """In the order they were made. Unless the status is `flipped`, they are the best attempt."""
    adversarial_text: str
    reached_limit: bool = False
    """Whether the search ended without a flip because it might make no more changes."""
    seconds: float
    queries: int
    forward_passes: int
    repeats: Repeats | None = None
    made_with: Provenance | None = None
    revision: Revision | None = None
    caution: str | None = None
    """Why the model's answers to this case may mean little."""

    @property
    def changes(self) -> list[ReportedChange]:
        return changes_in(self.edits)

    @computed_field  # type: ignore[prop-decorator]
    @property
    def level(self) -> Level:
        """The furthest that any of its changes went."""
        levels = (edit.level or "unguarded" for edit in self.edits)
        return max(levels, key=LEVELS.index, default=LEVELS[0])

    @model_validator(mode="before")
    @classmethod
    def _upgraded(cls, fields: Any) -> Any:
        version = fields.get("format_version") if isinstance(fields, dict) else None
        if isinstance(version, int) and version > _FORMAT_VERSION:
            raise MootcourtError("This result of an attack needs a newer mootcourt.")
        if version != 1 or not (fields.get("made_with") and isinstance(fields.get("edits"), list)):
            return fields
        # All its edits were word swaps, so its recipe tells their kind and level.
        made = Provenance.model_validate(fields["made_with"])
        is_typing = isinstance(made.recipe, Recipe) and isinstance(made.recipe.substitutes, Typos)
        known = {
            "kind": Kind.TYPO if is_typing else Kind.SYNONYM,
            "level": made.recipe and made.recipe.level,
        }
        edits = [known | edit if isinstance(edit, dict) else edit for edit in fields["edits"]]
        return fields | {"format_version": _FORMAT_VERSION, "edits": edits}
