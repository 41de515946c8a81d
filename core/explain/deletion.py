"""Equation 1 of "Adversarially Robust Neural Legal Judgement Systems".

A word's importance is what the predicted label y loses in probability when the word is deleted.
If the prediction then turns to y', what y' gains is added.
"""

from collections.abc import Iterator

import numpy as np

from core.explain.importance import Importance
from core.judgment.protocol import Classifier, Mask, Reading, Scores
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span

_WORDS_A_STEP = 16


def equation_1(before: Scores, after: Scores) -> Scores:
    """The importance of each deletion, from the scores before it and a row of scores after it."""
    label, new_labels = before.argmax(), after.argmax(-1)
    change = np.exp(after) - np.exp(before)
    gained = np.where(new_labels != label, change[np.arange(len(after)), new_labels], 0)
    return np.asarray(gained - change[:, label])


def explain_by_deletion(
    model: Classifier,
    document: Document,
    within: Span | None = None,
    progress: Progress = ignore_progress,
) -> Iterator[Importance]:
    """Yield the map as it fills, for the whole document or the words `within` a passage."""
    done, total = 0, 1
    reading = model.read(document.text, lambda *_: progress("Deleting each word", done, total))
    label, read = int(reading.scores.argmax()), reading.reads(document.words)
    scores = np.full(len(document.words), np.nan)
    importance = Importance(document, "deletion", label, model.card.labels[label], scores, read)
    wanted = np.flatnonzero(read & _inside(document, within))
    total = len(wanted)
    yield importance
    for done in range(0, total, _WORDS_A_STEP):
        progress("Deleting each word", done, total)
        step = wanted[done : done + _WORDS_A_STEP]
        after = reading.score_edits([[document.words[index].to("")] for index in step])
        scores[step] = equation_1(reading.scores, after)
        yield importance


def estimate_seconds(reading: Reading, document: Document, within: Span | None = None) -> float:
    wanted = np.flatnonzero(reading.reads(document.words) & _inside(document, within))
    return reading.seconds_to_delete([document.words[index] for index in wanted])


def _inside(document: Document, passage: Span | None) -> Mask:
    start, end = passage or (0, len(document.text))
    return np.array([word.end > start and word.start < end for word in document.words])
