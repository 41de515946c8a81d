"""Several summaries of one text, side by side."""

from dataclasses import dataclass
from typing import Any

from core.summaries.source import Numbers, Picks, Source


@dataclass(frozen=True)
class Summary:
    name: str
    picks: Picks
    scores: Numbers
    """Of every sentence of the text."""
    keywords: list[str]
    metrics: dict[str, float]
    """Against a reference: ROUGE, and the unified reward with its parts."""


@dataclass(frozen=True)
class Comparison:
    source: Source
    summaries: list[Summary]
    reference: Source | None
    reference_keywords: list[str]

    def choosers(self, sentence: int) -> list[int]:
        return [place for place, found in enumerate(self.summaries) if sentence in found.picks]

    def text_of(self, summary: Summary) -> str:
        return "\n\n".join(self.source.only(summary.picks).lines) + "\n"

    def fields(self, summary: Summary) -> dict[str, Any]:
        sentences = [
            {"start": start, "end": end, "text": self.source.text[start:end]}
            | {"score": float(summary.scores[index])}
            for index in summary.picks
            for start, end in [self.source.spans[index]]
        ]
        found = {"model": summary.name, "sentences": sentences, "keywords": summary.keywords}
        return found | summary.metrics

    def as_json(self) -> dict[str, Any]:
        first, *others = map(self.fields, self.summaries)
        return first | ({"compared": others} if others else {})
