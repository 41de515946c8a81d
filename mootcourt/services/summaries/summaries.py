"""Summarizing one text by several summarizers."""

from collections.abc import Sequence

import numpy as np

from core.assets import ASSETS
from core.attacks.resources.stock import StockSentences
from core.attacks.resources.wordlists import STOCK_SENTENCES
from core.progress import Progress
from core.summaries.comparison import Comparison, Context, Summary
from core.summaries.roles import TESTED_ON, tagger
from core.summaries.source import Source
from core.text.document import Document
from core.text.structure import Structure
from mootcourt.services.models import summarizers
from mootcourt.services.models.summarizers import Summarizer


def compare(
    document: Document,
    systems: Sequence[Summarizer],
    count: int,
    reference: str | None,
    progress: Progress,
    separate_opinions: bool = False,
) -> Comparison:
    """Sentences come from the court's own opinion, unless the `separate_opinions` are wanted."""
    from core.summaries.keywords import Meanings  # Imports PyTorch.

    wanted = Source.of_reference(reference) if reference else None
    source, structure = Source.of(document), Structure.of(document.text)
    parts = [structure.opinion, *(part.span for part in structure.separate if separate_opinions)]
    eligible = [n for n, (_, end) in enumerate(source.spans) if any(a < end <= b for a, b in parts)]
    eligible = eligible or list(range(len(source)))
    encoder, summaries = summarizers.meaning_encoder(progress), list[Summary]()
    for system in systems:
        scores = np.full(len(source), -np.inf)
        scores[eligible] = system.scores(source.only(eligible), wanted, count, progress)
        extract = source.only(picks := source.best(scores, count))
        progress("Finding the keywords", len(summaries), len(systems))
        metrics = _metrics(extract, wanted, progress) if wanted else {}
        keywords = Meanings(extract, encoder).keywords()
        summaries.append(Summary(system.name, picks, scores, keywords, metrics))
    outcome = structure.outcome(source.spans)
    return Comparison(
        source=source,
        contexts=_contexts(source, structure, bool(outcome), progress),
        outcome=Source(source.text, outcome),
        separate_opinions=[part.author for part in structure.separate],
        summaries=summaries,
        reference=wanted,
        reference_keywords=Meanings(wanted, encoder).keywords() if wanted else [],
    )


def _contexts(
    source: Source, structure: Structure, is_a_judgment: bool, progress: Progress
) -> list[Context]:
    style = StockSentences.read(ASSETS / STOCK_SENTENCES).style_of(source.text)
    roles: list[str | None] = [None] * len(source)
    if style.name == TESTED_ON and is_a_judgment:
        roles = tagger().roles(source, summarizers.meaning_encoder(progress)(source.normal_lines))
    lasts = [span.end - 1 for span in source.spans]
    found = zip(structure.paragraphs_at(lasts), roles, lasts, strict=True)
    return [Context(number, role, structure.author_at(last)) for number, role, last in found]


def _metrics(extract: Source, reference: Source, progress: Progress) -> dict[str, float]:
    from core.summaries.rewards import UnifiedReward
    from core.summaries.rouge import MEASURES, rouge

    found = rouge(extract.lines, reference.lines)
    encoder = summarizers.meaning_encoder(progress)
    reward = UnifiedReward(extract, reference, lambda _: found[None], encoder)
    parts = {name: float(v[0]) for name, v in reward(np.arange(len(extract))[None]).items()}
    return dict(zip(MEASURES, found.tolist(), strict=True)) | parts
