"""A summarizer's card: how it was made and what it measured."""

from pathlib import Path
from typing import Any

from pydantic import BaseModel, Field, model_validator

from core.datasets.cases import DataNotes
from core.estimate import Estimate
from core.judgment.card import Revision
from core.summaries.config import SummarizerConfig
from core.text.normalise import NORMALISER_VERSION
from core.versioned import Versioned

SUMMARY_CARD = "summarizer.json"


class SummaryScore(BaseModel, frozen=True):
    """Means over documents."""

    system: str
    documents: int
    sentences: int
    rouge1: float
    rouge2: float
    rougeLsum: float
    mean_rouge: Estimate
    words: float
    gain: Estimate | None = None
    """In mean ROUGE over the system `over`, paired by document."""
    over: str | None = None
    seen_in_training: int = 0


class SummaryRecord(BaseModel, frozen=True):
    documents: int
    data_sha256: str
    settings: dict[str, Any]
    started_from: str | None
    dev_rouge: list[float]
    """After each epoch. The best was kept."""
    figures: dict[str, list[float]]
    """What the method logged, as each epoch's mean."""
    seconds: float
    hardware: str


class SummaryCard(Versioned, frozen=True):
    format_version: int = 2
    normaliser_version: int = NORMALISER_VERSION
    design: SummarizerConfig
    encoder_revision: Revision | None
    sentences: int = Field(ge=1)
    """The length that it was trained for."""
    data: DataNotes
    training: SummaryRecord
    test_scores: tuple[SummaryScore, ...] = ()
    """Its own first, then its baselines'."""

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, fields: dict[str, Any]) -> dict[str, Any]:
        if fields.get("format_version") != 1:
            return fields
        return fields | {"design": fields["design"] | {"traits": False}}


def read_summary_card(folder: Path) -> SummaryCard:
    return SummaryCard.read(folder / SUMMARY_CARD, "model")
