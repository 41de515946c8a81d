"""A summary report's figures. docs/formats.md describes its JSON."""

from pydantic import BaseModel

from core.summaries.card import SummaryScore
from core.versioned import Versioned

SUMMARY_REPORT = "summaries.json"


class SummaryLine(BaseModel, frozen=True):
    data: str
    tables: tuple[int, ...]
    """Those of the paper that it belongs in. 0 is for models that were given."""
    score: SummaryScore


class SummaryReport(Versioned, frozen=True):
    mootcourt: str
    lines: list[SummaryLine]
