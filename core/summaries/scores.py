"""From each document's ROUGE to a system's score, with bootstrap intervals."""

from dataclasses import dataclass, field

import numpy as np

from core.estimate import mean_of
from core.summaries.card import SummaryScore
from core.summaries.rouge import MEASURES
from core.summaries.source import Numbers


@dataclass
class DocumentScores:
    """One system's, an entry a document."""

    system: str
    rouge: list[Numbers] = field(default_factory=list)
    words: list[int] = field(default_factory=list)
    seen_in_training: int = 0

    def score(self, sentences: int, over: DocumentScores | None = None) -> SummaryScore:
        means = np.mean(self.rouge, 1)
        return SummaryScore(
            system=self.system,
            documents=len(means),
            sentences=sentences,
            **dict(zip(MEASURES, np.mean(self.rouge, 0).tolist(), strict=True)),
            mean_rouge=mean_of(means.tolist()),
            words=float(np.mean(self.words)),
            gain=mean_of((means - np.mean(over.rouge, 1)).tolist()) if over else None,
            over=over.system if over else None,
            seen_in_training=self.seen_in_training,
        )
