"""`mootcourt explain`."""

import math
from typing import Annotated, Literal

import typer

from core.datasets.cases import Case
from core.progress import Progress
from core.text.document import Document
from mootcourt.cli.shared.cases import Answer, answer_each, one_by_one, read_all
from mootcourt.cli.shared.options import AsJson, File, ModelName, Part
from mootcourt.services.classification import explanations
from mootcourt.services.models.models import Model

_WORDS_LISTED = 15


def explain(
    file: File,
    model_name: ModelName = "echr",
    method: Annotated[
        Literal["gradient", "deletion"] | None,
        typer.Option(
            help="gradient is a quick estimate, and the default where the model has gradients; "
            "deletion is the paper's exact Equation 1."
        ),
    ] = None,
    part: Part = None,
    as_json: AsJson = False,
) -> None:
    def answer(model: Model, case: Case, progress: Progress) -> Answer:
        document = case.document()
        *_, found = explanations.explain(model, document, method, progress=progress)
        scored = zip(document.words, found.scores.tolist(), strict=True)
        scores = {span: score for span, score in scored if not math.isnan(score)}
        words = [span._asdict() | {"score": scores.get(span)} for span in Document(case.text).words]
        strongest = "".join(
            f"\n  {found.scores[index]:+.4f}  {document[document.words[index]]}"
            for index in found.strongest(_WORDS_LISTED)
        )
        return Answer(
            {
                "method": found.method,
                "label": found.label,
                "label_name": found.label_name,
                "words": words,
            },
            f"words for (+) and against (-) “{found.label_name}”, by {found.method}{strongest}",
        )

    answer_each(read_all([file]), model_name, part, as_json, one_by_one(answer))
