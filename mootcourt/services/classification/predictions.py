"""A model's answer to a case."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from core.datasets.cases import Case
from core.errors import MootcourtError
from core.judgment.outcome import Outcome
from core.progress import Progress, ignore_progress
from core.text.document import Document
from core.text.edits import Span
from mootcourt.presentation.data_wording import reading_notes
from mootcourt.presentation.spreadsheets import with_own_columns
from mootcourt.services.models.admission import admit
from mootcourt.services.models.models import Model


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


def prediction_rows(
    model: Model, cases: Sequence[Case], progress: Progress
) -> list[dict[str, Any]]:
    """A row a case, for a spreadsheet. A case that cannot be read has its `error`."""
    rows = []
    for done, case in enumerate(admit(cases, model.folder)):
        progress("Predicting", done, len(cases))
        row: dict[str, Any] = {}
        try:
            outcome = predict(model, case.document()).outcome
        except MootcourtError as error:
            row["error"] = str(error)
        else:
            row["prediction"] = outcome.label_name
            for name, probability in zip(model.card.labels, outcome.probabilities, strict=True):
                row[f"probability of {name}"] = round(probability, 4)
            row["note"] = " ".join(reading_notes(case))
            row["caution"] = case.caution
        rows.append(with_own_columns(row, case, [*row, "prediction", "error", "note", "caution"]))
    return rows
