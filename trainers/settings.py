"""What a user can set for natural fine-tuning."""

from typing import Literal

from pydantic import BaseModel, Field


class TrainingSettings(BaseModel, frozen=True, extra="forbid"):
    epochs: int = Field(3, ge=1, description="Passes over the training cases.")
    batch_size: int = Field(8, ge=1, description="Cases a step.")
    learning_rate: float | None = Field(
        None, gt=0, description="The encoder's rate: by default 5e-4 with LoRA, 2e-5 without."
    )
    head_learning_rate: float = Field(1e-3, gt=0, description="The rate of the layers above it.")
    max_chunks: int = Field(
        10, ge=1, description="Chunks read of a training case. Scoring always reads all."
    )
    tuned_chunks: int = Field(
        10,
        ge=1,
        description="Chunks of a case that tune the encoder: the first, and others at random.",
    )
    dropout: bool = Field(False, description="Use the encoder's dropout, which is slow on a CPU.")
    seed: int = Field(0, ge=0, lt=2**32, description="Fixes initial weights and the cases' order.")
    device: Literal["auto", "cpu", "cuda"] = Field("auto", description="auto takes a GPU if any.")
