"""Equation 1 for a costly model: paragraphs are deleted, then the weightiest ones' sentences."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from core.explain.deletion import measure, unmeasured
from core.explain.importance import Importance
from core.judgment.protocol import Classifier
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span

_MOST_PARAGRAPHS, _PARAGRAPHS_OPENED, _MOST_SENTENCES = 30, 3, 8
MOST_QUERIES = 1 + _MOST_PARAGRAPHS + _PARAGRAPHS_OPENED * _MOST_SENTENCES


def explain_by_passages(
    model: Classifier, document: Document, progress: Progress = ignore_progress
) -> Iterator[Importance]:
    """Yield the paragraphs, and then the sentences."""
    reading = model.read(document.text, progress)
    # Deleting a case's only paragraph would leave nothing to ask about.
    parts = next((p for p in (document.paragraphs, document.sentences) if p[1:]), document.words)
    is_read = reading.reads(parts)
    read, unread = (list(compress(parts, mask)) for mask in (is_read, ~is_read))
    paragraphs = sorted(_joined(read, _MOST_PARAGRAPHS) + unread)
    coarse = unmeasured(model.card, reading, document, paragraphs)
    coarse = replace(coarse, method="passages", unit="paragraph")
    measure(coarse, reading, np.flatnonzero(coarse.read & (len(parts) > 1)))
    yield coarse
    opened = coarse.strongest(_PARAGRAPHS_OPENED)
    inside = [
        _sentences_in(document, span) if index in opened else [span]
        for index, span in enumerate(paragraphs)
    ]
    fine = unmeasured(model.card, reading, document, list(chain(*inside)))
    fine = replace(fine, method="passages", unit="sentence", coarser=coarse)
    owners = np.repeat(np.arange(len(inside)), list(map(len, inside)))
    measure(fine, reading, np.flatnonzero(np.isin(owners, opened) & fine.read))
    yield fine


def _sentences_in(document: Document, paragraph: Span) -> list[Span]:
    first = bisect_right(document.sentences, paragraph.start, key=lambda sentence: sentence.end)
    inside = [
        Span(max(start, paragraph.start), min(end, paragraph.end))
        for start, end in document.sentences[first:]
        if start < paragraph.end
    ]
    return _joined(inside, _MOST_SENTENCES) or [paragraph]


def _joined(spans: Sequence[Span], most: int) -> list[Span]:
    """Neighbours are taken together if there are too many."""
    groups = np.array_split(np.arange(len(spans)), max(1, min(most, len(spans))))
    return [Span(spans[int(g[0])].start, spans[int(g[-1])].end) for g in groups if len(g)]
