"""What a researcher fixes before rating starts."""

import json
import re
from typing import Literal, Self

from pydantic import BaseModel, Field, model_validator

from core.annotation.answers import Answer
from core.assets import ASSETS

MARKED_EDIT = re.compile(r"\[\s*([^\[\]]*?)\s*(?:->|→|–>|—>)\s*([^\[\]]*?)\s*\]")


class KnownItem(BaseModel, frozen=True, extra="forbid"):
    use: Literal["practice", "check"]
    passage: str = Field(max_length=5000)
    is_valid: bool
    explanation: str = Field("", max_length=2000)

    @model_validator(mode="after")
    def _has_an_edit(self) -> Self:
        if not any(old or new for old, new in MARKED_EDIT.findall(self.passage)):
            raise ValueError("each known item needs a change, written as [old -> new]")
        return self


def shipped_known_items() -> tuple[KnownItem, ...]:
    lines = (ASSETS / "known-answers.jsonl").read_text(encoding="utf-8").splitlines()
    return tuple(KnownItem(**json.loads(line)) for line in lines)


class ValidityRule(BaseModel, frozen=True, extra="forbid"):
    least_meaning: int = Field(
        4, ge=1, le=5, description="The lowest rating of meaning that passes."
    )
    needs_grammar: bool = Field(True, description="It must be grammatical.")
    unsure_passes: bool = Field(False, description="“Unsure” of the legal effect passes too.")
    flags_fail: bool = Field(True, description="One flagged change fails it.")
    passed_by: Literal["most", "all"] = Field(
        "most", description="The annotators who must pass it."
    )

    def passes(self, answer: Answer) -> bool:
        return (
            answer.meaning >= self.least_meaning
            and (answer.is_grammatical or not self.needs_grammar)
            and answer.legal_effect in ("same", "unsure" if self.unsure_passes else "same")
            and not (self.flags_fail and answer.flagged)
        )

    def verdict(self, passes: int, annotators: int) -> bool | None:
        """None for a tie."""
        if self.passed_by == "all":
            return passes == annotators
        return None if 2 * passes == annotators else 2 * passes > annotators


class StudySettings(BaseModel, frozen=True, extra="forbid"):
    instructions: str = Field(
        "A case has been changed: passages may be reworded, routine sentences added, dropped or "
        "moved, and a name replaced. Read each change in its context, and judge the changed text "
        "as a whole against the original. The meaning is kept if nothing that could bear on the "
        "outcome differs. One bad change is enough to spoil it.",
        max_length=10_000,
        description="What annotators read first.",
    )
    legal_question: str = Field(
        "Would a lawyer see any change in the material facts, rights or duties?",
        min_length=1,
        max_length=500,
        description="The legal question, to which “yes” means that the legal effect changed.",
    )
    examples: int = Field(100, ge=1, le=100_000, description="The most examples to sample.")
    annotators: int = Field(3, ge=1, le=50, description="Annotators for each example.")
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes the sample.")
    check_every: int = Field(
        8, ge=2, description="One known-answer check in about this many items."
    )
    asks_if_altered: bool = Field(
        False, description="First ask “original or altered?” of one unmarked passage."
    )
    rule: ValidityRule = ValidityRule()
    known_items: tuple[KnownItem, ...] = Field(default_factory=shipped_known_items, max_length=500)
