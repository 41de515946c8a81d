"""What a user can set for sensitivity tests."""

from pydantic import BaseModel, Field

from core.datasets.settings import Pairs


class SensitivitySettings(BaseModel, frozen=True, extra="forbid"):
    only: tuple[str, ...] = Field(
        (), description="Run only this test, or presentation, person, setting or own."
    )
    swap: Pairs = Field((), description="OLD=NEW, for a test of your own.")
    control: Pairs = Field((), description="OLD=NEW, for its control.")
    cases: int = Field(300, ge=1, description="The most cases, as a seeded sample.")
    by: str | None = Field(
        None, description="Also give the findings for each value of this column."
    )
    examples: int = Field(
        3,
        ge=0,
        description="The most moved cases that are kept for each test, with their passages.",
    )
