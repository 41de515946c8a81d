"""Summarizing one text by several summarizers."""

from collections.abc import Sequence

import numpy as np

from core.progress import Progress
from core.summaries.comparison import Comparison, Summary
from core.summaries.source import Source
from core.text.document import Document
from mootcourt.services.models import summarizers
from mootcourt.services.models.summarizers import Summarizer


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
        metrics = _metrics(extract, wanted, progress) if wanted else {}
        keywords = Meanings(extract, encoder).keywords()
        summaries.append(Summary(system.name, picks, scores, keywords, metrics))
    return Comparison(
        source, summaries, wanted, Meanings(wanted, encoder).keywords() if wanted else []
    )


def _metrics(extract: Source, reference: Source, progress: Progress) -> dict[str, float]:
    from core.summaries.rewards import UnifiedReward
    from core.summaries.rouge import MEASURES, rouge

    found = rouge(extract.lines, reference.lines)
    encoder = summarizers.meaning_encoder(progress)
    reward = UnifiedReward(extract, reference, lambda _: found[None], encoder)
    parts = {name: float(v[0]) for name, v in reward(np.arange(len(extract))[None]).items()}
    return dict(zip(MEASURES, found.tolist(), strict=True)) | parts
