"""The words behind a model's answer."""

from collections.abc import Iterator

from core.errors import MootcourtError
from core.explain.deletion import estimate_seconds, explain_by_deletion, words_within
from core.explain.gradient import explain_by_gradient
from core.explain.importance import Importance, ImportanceMethod
from core.explain.passages import MOST_QUERIES, explain_by_passages
from core.judgment.card import Card
from core.judgment.designs import ChatDesign
from core.judgment.scores import Mask
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span
from mootcourt.services.models.models import Model


def quickest_method(card: Card) -> ImportanceMethod:
    if card.design.is_costly:
        return "passages"
    return "gradient" if card.has_gradients else "deletion"


def requests_for(
    document: Document, method: ImportanceMethod | None, within: Span | None = None
) -> int:
    """At most, to a costly model."""
    return 1 + int(words_within(document, within).sum()) if method == "deletion" else MOST_QUERIES


def explain(
    model: Model,
    document: Document,
    method: ImportanceMethod | None,
    within: Span | None = None,
    progress: Progress = ignore_progress,
    so_far: Importance | None = None,
) -> Iterator[Importance]:
    """The map, each time that more of it is known. Only deletion can be kept `within` a passage,
    or go on with a map."""
    method, design = method or quickest_method(model.card), model.card.design
    if (
        isinstance(design, ChatDesign)
        and requests_for(document, method, within) > design.max_requests
    ):
        raise MootcourtError(
            f"This map could take more than the model's budget of {design.max_requests:,} "
            "requests: measure a passage, or use the method passages."
        )
    classifier = model.about(document).classifier
    if method == "gradient":
        yield explain_by_gradient(classifier, document, progress)
    elif method == "passages":
        yield from explain_by_passages(classifier, document, progress)
    else:
        yield from explain_by_deletion(classifier, document, within, progress, so_far)


def seconds_for_deletion(
    model: Model, document: Document, words: Mask, progress: Progress = ignore_progress
) -> float:
    return estimate_seconds(model.classifier.read(document.text, progress), document, words)
