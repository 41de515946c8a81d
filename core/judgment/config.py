"""The shape of a neural classifier: its encoder and which tokens it reads."""

from typing import Literal, Self

from pydantic import Field, model_validator

from core.encoders.names import ENCODER_HELP, resolve_encoder
from core.judgment.designs import Design
from core.text.edits import Span


class ModelConfig(Design, frozen=True):
    architecture: Literal["hierarchical", "attentive", "flat", "linear"] = Field(
        "hierarchical",
        description="hierarchical is the paper's H-BERT; attentive weighs the chunks apart for "
        "each label; flat reads one chunk; linear is TF-IDF.",
    )
    encoder: str = Field("minilm", description=ENCODER_HELP)
    keep: Literal["last", "first"] = Field("last", description="The end that a flat model reads.")
    chunk_tokens: int = Field(510, ge=4, description="Tokens a chunk, without special tokens.")
    overlap: int = Field(100, ge=0, description="Tokens shared by neighbouring chunks.")
    pooler: Literal["tanh", "relu"] | None = Field(
        None, description="Gives a flat head a second layer, as Hugging Face's classifiers have."
    )
    lora_rank: int = Field(8, ge=0, description="Rank of the LoRA adapter; 0 tunes every weight.")

    @model_validator(mode="after")
    def _chunks_advance(self) -> Self:
        if self.architecture in ("hierarchical", "attentive") and self.overlap >= self.chunk_tokens:
            raise ValueError("the overlap must be smaller than a chunk")
        return self

    @property
    def has_encoder(self) -> bool:
        return not self.is_baseline

    @property
    def is_baseline(self) -> bool:
        return self.architecture == "linear"

    @property
    def is_costly(self) -> bool:
        return False

    def __repr_name__(self) -> str:
        """Stored reports and unfinished trainings are found by a digest of this text."""
        return "Design"

    def resolved(self) -> Self:
        return self.model_copy(update={"encoder": resolve_encoder(self.encoder)})

    def windows(self, token_count: int) -> list[Span]:
        """The token ranges that are encoded, in reading order. There is always one."""
        size = self.chunk_tokens
        if self.architecture == "flat":
            start = max(0, token_count - size) if self.keep == "last" else 0
            return [Span(start, min(start + size, token_count))]
        starts = range(0, max(1, token_count - self.overlap), size - self.overlap)
        return [Span(start, min(start + size, token_count)) for start in starts]
