"""A model's answer to a case."""

from dataclasses import dataclass

from core.judgment.outcome import Outcome
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span
from mootcourt.services.models import Model


@dataclass(frozen=True)
class Prediction:
    outcome: Outcome
    read: Span
    """From the first character that the model read to the last."""


def predict(model: Model, document: Document, progress: Progress = ignore_progress) -> Prediction:
    reading = model.classifier.read(document.text, progress)
    passages = reading.passages
    read = Span(passages[0].start, passages[-1].end)
    return Prediction(Outcome.of(reading.scores, model.card.labels), read)
