"""What a user can set for a robustness report."""

from typing import Any, Literal

from pydantic import BaseModel, Field, field_validator

from core.attacks.levels import Condition
from core.attacks.settings import AttackSettings

MethodName = Literal["natural", "backtranslation", "algorithm-2", "adversarial"]


class ReportSettings(BaseModel, frozen=True, extra="forbid"):
    encoders: tuple[str, ...] = Field(("minilm",), description="Encoders, separated by commas.")
    architectures: tuple[Literal["hierarchical", "attentive", "flat"], ...] = Field(
        ("hierarchical",), description="Any of hierarchical, attentive and flat."
    )
    methods: tuple[MethodName, ...] = Field(
        ("natural", "adversarial"),
        description="Any of natural, backtranslation, algorithm-2 and adversarial.",
    )
    seeds: tuple[int, ...] = Field((0,), description="Each model is trained once with each seed.")
    cases: int = Field(300, ge=1, description="Test cases that are attacked.")
    black_box_cases: int = Field(
        20,
        ge=0,
        description="Of those that a neural model holds at each level of change, the shortest "
        "that are attacked again without gradients.",
    )
    max_edits: int = Field(50, ge=1, description="The most changes that an attack may make.")

    @field_validator("encoders", "architectures", "methods", "seeds", mode="before")
    @classmethod
    def _split_at_commas(cls, entries: Any) -> list[str]:
        parts = (part.strip() for entry in entries for part in str(entry).split(","))
        return list(dict.fromkeys(filter(None, parts)))

    def attack(self, level: Condition, is_black_box: bool = False) -> AttackSettings:
        """It never gives up early, which would flatter a model."""
        common = AttackSettings(max_edits=self.max_edits, patience=0)
        own: dict[str, object] = {
            "recipe": "black-box" if is_black_box else "guided",
            "changes": level,
        }
        if level == "held out":
            own |= {"changes": "immaterial", "held_out": True}
        if level == "unguarded":
            own = {"recipe": "paper" if is_black_box else "guided", "guard": False}
            own |= {"substitutes": 20, "min_cosine": 0.7}
        return common.model_copy(update=own)
