"""Gradient × input (Shrikumar et al. 2016): a word's estimated part in the prediction's log-odds.

One backward pass scores every word. It is a first-order estimate; deletion is the exact measure.
"""

import numpy as np

from core.errors import MootcourtError
from core.explain.importance import Importance
from core.judgment.protocol import Classifier, GradientReading
from core.progress import Progress, ignore_progress
from core.text.document import Document


def explain_by_gradient(
    model: Classifier, document: Document, progress: Progress = ignore_progress
) -> Importance:
    reading = model.read(document.text, progress)
    if not isinstance(reading, GradientReading):
        raise MootcourtError("This model has no gradients: use the deletion method.")
    label, read = int(reading.scores.argmax()), reading.reads(document.words)
    scores = np.where(read, reading.attribute(label, document.words), np.nan)
    return Importance(document, "gradient", label, model.card.labels[label], scores, read)
