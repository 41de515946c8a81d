"""A file of ready adversarial examples, checked before a model learns from it."""

from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from core.attacks.result import ReportedEdits, undo_edits
from core.datasets.cases import Case, letters_digest, select
from core.datasets.sheet import Row, read_rows
from core.datasets.table import label_of
from core.errors import MootcourtError
from core.judgment.card import Truth, applying, label_index
from core.text.files import load
from mootcourt.services.datasets.datasets import Data
from trainers.classifiers.data import TrainingData

Ready = list[tuple[str, Truth]]
"""Each text with its label."""


def read_examples(file: Path, source: Data, data: TrainingData) -> Ready:
    """A campaign's flips, or a table's rows. None may come from a case that scores the model,
    as do those that training has carved out for development."""
    carved, has_sets = data.carved, data.train.truth.ndim == 2
    by_id = {case.id: case for case in source.cases}
    held_out = [case for case in source.cases if case.split in ("dev", "test")]
    training = {letters_digest(c.text) for c in source.cases if c.split not in ("dev", "test")}
    digests = {letters_digest(c.text) for c in held_out} - training | {
        letters_digest(c.text) for c in carved
    }
    ids = {case.id for case in [*held_out, *carved]}
    remedy = "attack the training split instead"
    if carved:
        remedy = f"import the cases as a data set, which has a development split, and {remedy}"
    examples, rule = Ready(), source.notes.rule
    for row in read_rows(load(file), "text"):
        if row["status"] not in ("", "flipped"):
            continue
        text = str(row.raw("adversarial_text") or row.raw("text") or "")
        name, label = (row["id"] or f"in {row.place}", row["true_label"] or label_of(row["label"]))
        original = _original(row, text)
        if letters_digest(original or text) in digests or (original is None and row["id"] in ids):
            raise MootcourtError(
                f"The example {name} comes from a development or test case, and training on it "
                f"would inflate the model's scores: {remedy}."
            )
        try:
            (case,) = select([Case(name, text, label or None, problem=row.problem)], rule)
            names = row.raw("labels") if row["true_label"] else None
            label = names[int(label)] if isinstance(names, list) else case.required_label()
            if has_sets and row["id"] in by_id:  # An attack knows only its one question's answer.
                label = by_id[row["id"]].required_label()
            truth = (applying if has_sets else label_index)(data.labels, label)
            examples.append((case.given(rule), truth))
        except MootcourtError as error:
            raise MootcourtError(f"The example {name} cannot be trained on. {error}") from error
    if not examples:
        raise MootcourtError(f"{file.name} holds no adversarial example.")
    return examples


def _original(row: Row, text: str) -> str | None:
    """The case that an attack's result was made from, by undoing its edits."""
    try:
        return undo_edits(text, TypeAdapter(ReportedEdits).validate_python(row.raw("edits")))
    except ValidationError:
        return None
