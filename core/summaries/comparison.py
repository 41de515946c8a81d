"""Several summaries of one text, side by side."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from core.summaries.source import Numbers, Picks, Source
from core.text.edits import Span


@dataclass(frozen=True)
class Summary:
    name: str
    picks: Picks
    scores: Numbers
    """Of every sentence of the text."""
    keywords: list[str]
    metrics: dict[str, float]
    """Against a reference: ROUGE, and the unified reward with its parts."""


class Context(NamedTuple):
    """What a sentence loses when it is taken out of its judgment."""

    paragraph: int | None
    role: str | None
    author: str | None
    """Of the separate opinion that it is from."""

    def __str__(self) -> str:
        paragraph = self.paragraph and f"¶ {self.paragraph}"
        return " · ".join(filter(None, [self.author, paragraph or None, self.role]))


@dataclass(frozen=True)
class Comparison:
    source: Source
    contexts: list[Context]
    outcome: Source
    """The court's order, which is no part of any summary's sentences."""
    separate_opinions: list[str]
    summaries: list[Summary]
    reference: Source | None
    reference_keywords: list[str]

    def choosers(self, sentence: int) -> list[int]:
        return [place for place, found in enumerate(self.summaries) if sentence in found.picks]

    def beside_context(self, sentence: int) -> str:
        """Without the paragraph's number, which its context gives."""
        line, number = self.source.lines[sentence], self.contexts[sentence].paragraph
        return re.sub(rf"^(?:{number}\.|\[{number}\])\s+", "", line) if number else line

    def lines_of(self, summary: Summary) -> list[str]:
        """A separate opinion's sentence never goes without its author."""
        return [
            f"[{author}] " * bool(author) + self.source.lines[index]
            for index in summary.picks
            for author in [self.contexts[index].author]
        ]

    def text_of(self, summary: Summary) -> str:
        outcome = [f"Outcome: {' '.join(self.outcome.lines)}"] * bool(self.outcome.spans)
        return "\n\n".join(outcome + self.lines_of(summary)) + "\n"

    def fields(self, summary: Summary) -> dict[str, Any]:
        sentences = [
            self._quoted(self.source.spans[index])
            | {"score": float(summary.scores[index])}
            | self.contexts[index]._asdict()
            for index in summary.picks
        ]
        found = {"model": summary.name, "sentences": sentences, "keywords": summary.keywords}
        return found | summary.metrics

    def as_json(self) -> dict[str, Any]:
        first, *others = map(self.fields, self.summaries)
        outcome = {"outcome": list(map(self._quoted, self.outcome.spans))}
        return first | outcome | ({"compared": others} if others else {})

    def _quoted(self, span: Span) -> dict[str, Any]:
        return {"start": span.start, "end": span.end, "text": self.source.text[slice(*span)]}
