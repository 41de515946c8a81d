"""Equation 1 of "Adversarially Robust Neural Legal Judgement Systems".

A word's importance is what the predicted label y loses in probability when the word is deleted.
If the prediction then turns to y', what y' gains is added.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from core.explain.importance import Importance
from core.judgment.card import Card
from core.judgment.protocol import Classifier, GradientReading, Reading
from core.judgment.scores import Mask, Scores
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span

_WORDS_A_STEP = 16


def equation_1(card: Card, before: Scores, after: Scores) -> Scores:
    """The importance of each deletion, from the scores before it and a row of scores after it."""
    label, new_labels = before.argmax(), after.argmax(-1)
    change = card.probabilities(after) - card.probabilities(before)
    gained = np.where(new_labels != label, change[np.arange(len(after)), new_labels], 0)
    return np.asarray(gained - change[:, label])


def explain_by_deletion(
    model: Classifier,
    document: Document,
    within: Span | None = None,
    progress: Progress = ignore_progress,
    so_far: Importance | None = None,
) -> Iterator[Importance]:
    """Yield the map as it fills, for the whole document or the words `within` a passage."""
    done, total = 0, 1
    reading = model.read(document.text, lambda *_: progress("Deleting each word", done, total))
    importance = so_far or unmeasured(model.card, reading, document, document.words)
    wanted = np.flatnonzero(importance.read & ~importance.measured & words_within(document, within))
    total = len(wanted)
    yield importance
    if isinstance(reading, GradientReading) and total > _WORDS_A_STEP:
        # The words that promise most come first, so that the map is of use long before its end.
        estimates = reading.attribute(importance.label, [document.words[n] for n in wanted])
        wanted = wanted[np.argsort(-np.abs(estimates), kind="stable")]
    for done in range(0, total, _WORDS_A_STEP):
        progress("Deleting each word", done, total)
        measure(importance, reading, wanted[done : done + _WORDS_A_STEP])
        yield importance


def unmeasured(
    card: Card, reading: Reading, document: Document, spans: Sequence[Span]
) -> Importance:
    label, scores = int(reading.scores.argmax()), np.full(len(spans), np.nan)
    return Importance(document, "deletion", card, label, spans, scores, reading.reads(spans))


def measure(importance: Importance, reading: Reading, indexes: NDArray[np.intp]) -> None:
    """Delete each of these spans in turn, and fill in its score."""
    after = reading.score_edits([[importance.spans[index].to("")] for index in indexes])
    importance.scores[indexes] = equation_1(importance.card, reading.scores, after)


def estimate_seconds(reading: Reading, document: Document, wanted_words: Mask) -> float:
    wanted = np.flatnonzero(reading.reads(document.words) & wanted_words)
    return reading.seconds_to_delete([document.words[index] for index in wanted])


def words_within(document: Document, passage: Span | None) -> Mask:
    start, end = passage or (0, len(document.text))
    return np.array([word.end > start and word.start < end for word in document.words])
