"""The gradient of the prediction's log-odds by the attention paid to each word.

It estimates, in one backward pass, what would be lost if the model ignored the word. The usual
gradient × input does not: layer normalisation all but cancels any scaling of an embedding.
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
    return Importance(document, "gradient", model.card, label, document.words, scores, read)
