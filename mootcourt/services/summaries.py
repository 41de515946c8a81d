"""Several summaries of one text, for comparing."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from core.progress import Progress
from core.summaries.source import Numbers, Picks, Source
from core.text.document import Document
from mootcourt.services import summarizers
from mootcourt.services.summarizers import Summarizer


@dataclass(frozen=True)
class Summary:
    name: str
    picks: Picks
    scores: Numbers
    """Of every sentence of the text."""
    keywords: list[str]
    marks: dict[str, float]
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
        return found | summary.marks

    def as_json(self) -> dict[str, Any]:
        first, *others = map(self.fields, self.summaries)
        return first | ({"compared": others} if others else {})


def compare(
    document: Document,
    systems: Sequence[Summarizer],
    count: int,
    reference: str | None,
    progress: Progress,
) -> Comparison:
    from core.summaries.keywords import Meanings  # Imports PyTorch.

    wanted = Source.of_reference(reference) if reference else None
    source, encoder, summaries = (
        Source.of(document),
        summarizers.meaning_encoder(progress),
        list[Summary](),
    )
    for system in systems:
        scores = system.scores(source, wanted, count, progress)
        extract = source.only(picks := source.best(scores, count))
        progress("Finding the keywords", len(summaries), len(systems))
        marks = _marks(extract, wanted, progress) if wanted else {}
        keywords = Meanings(extract, encoder).keywords()
        summaries.append(Summary(system.name, picks, scores, keywords, marks))
    return Comparison(
        source, summaries, wanted, Meanings(wanted, encoder).keywords() if wanted else []
    )


def _marks(extract: Source, reference: Source, progress: Progress) -> dict[str, float]:
    from core.summaries.rewards import UnifiedReward
    from core.summaries.rouge import MEASURES, rouge

    found = rouge(extract.lines, reference.lines)
    encoder = summarizers.meaning_encoder(progress)
    reward = UnifiedReward(extract, reference, lambda _: found[None], encoder)
    parts = {name: float(v[0]) for name, v in reward(np.arange(len(extract))[None]).items()}
    return dict(zip(MEASURES, found.tolist(), strict=True)) | parts
