"""The shape of a summarizer."""

from collections.abc import Iterator
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from core.encoders.names import ENCODER_HELP, resolve_encoder

PAPER_WEIGHTS = (0.3, 0.4, 0.3)
"""Of the unified reward's parts: ROUGE, keywords and meaning."""

Selector = Literal["linear", "lstm", "transformer"]


class SummarizerConfig(BaseModel, frozen=True, extra="forbid"):
    selector: Selector = Field("transformer", description="The layers that score the sentences.")
    encoder: str = Field("minilm-l3", description=ENCODER_HELP)
    reads: Literal["sentences", "passages"] = Field(
        "sentences",
        description="sentences encodes each alone; passages encodes them together, as BERTSum.",
    )
    tuning: Literal["frozen", "lora", "full"] = Field(
        "frozen", description="Whether the encoder learns too. A frozen one is far quicker."
    )

    traits: bool = Field(
        True, description="The selector also sees legal cues, and which phrases the text repeats."
    )

    def __repr_args__(self) -> Iterator[tuple[str | None, Any]]:
        return (pair for pair in super().__repr_args__() if pair != ("traits", False))

    def __repr_name__(self) -> str:
        """Stored reports and unfinished trainings are found by a digest of this text."""
        return "SummaryDesign"

    def resolved(self) -> Self:
        return self.model_copy(update={"encoder": resolve_encoder(self.encoder)})
