"""Settings of which a preset can fill in what was not given."""

from typing import Any, ClassVar, Literal

from pydantic import BaseModel, Field, model_validator


class RunSettings(BaseModel, frozen=True, extra="forbid"):
    """What every training has."""

    PRESETS: ClassVar[dict[str, dict[str, Any]]]

    batch_size: int = Field(8, ge=1, description="Cases a step, over all processes.")
    learning_rate: float | None = Field(
        None, gt=0, description="The encoder's rate: by default 5e-4 with LoRA, 2e-5 without."
    )
    head_learning_rate: float = Field(1e-3, gt=0, description="The rate of the layers above it.")
    max_cases: int | None = Field(
        None, ge=4, description="Use a sample of this many cases of each split."
    )
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes initial weights and the cases' order.")
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="auto takes a GPU if any.")

    @model_validator(mode="before")
    @classmethod
    def _under_preset(cls, given: dict[str, Any]) -> dict[str, Any]:
        return cls.PRESETS.get(given.get("preset", ""), {}) | given

    def encoder_rate(self, has_adapter: bool) -> float:
        return self.learning_rate or (5e-4 if has_adapter else 2e-5)
