"""A model's answer to a case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment.card import Card
from core.judgment.external.black_box import Answer
from core.judgment.outcome import Outcome, Outcomes
from core.judgment.scores import Scores
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span
from mootcourt.presentation.data_wording import reading_notes
from mootcourt.presentation.spreadsheets import with_own_columns
from mootcourt.services.classification.evaluation import score_each
from mootcourt.services.models.admission import admit
from mootcourt.services.models.models import Model


@dataclass(frozen=True)
class Prediction:
    outcome: Outcome | Outcomes
    read: Span
    """From the first character that the model read to the last."""


def predict(model: Model, document: Document, progress: Progress = ignore_progress) -> Prediction:
    reading = model.classifier.read(document.text, progress)
    passages = reading.passages
    read = Span(passages[0].start, passages[-1].end)
    return Prediction(outcome_of(reading.scores, model.card), read)


def outcome_of(scores: Scores, card: Card) -> Outcome | Outcomes:
    return (Outcomes if card.questions else Outcome).of(scores, card)


def predict_each(
    model: Model, cases: Sequence[Case], progress: Progress
) -> list[Outcome | Outcomes | MootcourtError]:
    """The cases have been admitted. They are scored several at a time."""
    found: dict[int, Answer] = {}
    texts = {}
    for number, case in enumerate(cases):
        try:
            texts[number] = case.document().text
        except MootcourtError as error:
            found[number] = error
    answers = score_each(model.classifier, list(texts.values()), "Predicting", progress)
    found.update(zip(texts, answers, strict=True))
    in_order = (found[number] for number in range(len(cases)))
    return [a if isinstance(a, MootcourtError) else outcome_of(a, model.card) for a in in_order]


def cells_of(outcome: Outcome | Outcomes | MootcourtError, card: Card) -> dict[str, Any]:
    if isinstance(outcome, MootcourtError):
        return {"error": str(outcome)}
    said = outcome.label_name
    shares = (
        zip(card.labels, outcome.probabilities, strict=True) if outcome.has_probabilities else ()
    )
    return {"prediction": said if isinstance(said, str) else "; ".join(said) or "none"} | {
        f"probability of {name}": round(share, 4) for name, share in shares
    }


def prediction_rows(
    model: Model, cases: Sequence[Case], progress: Progress
) -> list[dict[str, Any]]:
    """A row a case, for a spreadsheet. A case that cannot be read has its `error`."""
    rows, cases = [], admit(cases, model)
    for case, outcome in zip(cases, predict_each(model, cases, progress), strict=True):
        row = cells_of(outcome, model.card)
        if "error" not in row:
            row |= {"note": " ".join(reading_notes(case)), "caution": case.caution}
        rows.append(with_own_columns(row, case, [*row, "prediction", "error", "note", "caution"]))
    return rows
