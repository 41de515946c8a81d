"""The words behind a model's answer."""

from collections.abc import Iterator

from core.explain.deletion import estimate_seconds, explain_by_deletion
from core.explain.gradient import explain_by_gradient
from core.explain.importance import Importance, ImportanceMethod
from core.judgment.card import Card
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span
from mootcourt.services.models.models import Model


def quickest_method(card: Card) -> ImportanceMethod:
    return "gradient" if card.design.has_encoder else "deletion"


def explain(
    model: Model,
    document: Document,
    method: ImportanceMethod | None,
    within: Span | None = None,
    progress: Progress = ignore_progress,
) -> Iterator[Importance]:
    """The map, each time that more of it is known. Only deletion can be kept `within` a passage."""
    if (method or quickest_method(model.card)) == "gradient":
        yield explain_by_gradient(model.classifier, document, progress)
    else:
        yield from explain_by_deletion(model.classifier, document, within, progress)


def seconds_for_deletion(
    model: Model, document: Document, within: Span | None, progress: Progress = ignore_progress
) -> float:
    return estimate_seconds(model.classifier.read(document.text, progress), document, within)
