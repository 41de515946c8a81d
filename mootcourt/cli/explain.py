"""`mootcourt explain`."""

import math
from typing import Annotated

import typer

from core.datasets.cases import Case
from core.explain.importance import ImportanceMethod
from core.judgment.card import Card
from core.progress import Progress
from core.text.document import Document
from mootcourt.cli.shared.cases import Answer, answer_each, one_by_one, read_all
from mootcourt.cli.shared.options import AsJson, File, ModelName, Part, Question
from mootcourt.presentation.data_wording import ends_of
from mootcourt.services.classification import explanations
from mootcourt.services.models.models import Model, with_question

_WORDS_LISTED = 15


def explain(
    file: File,
    model_name: ModelName = "echr",
    method: Annotated[
        ImportanceMethod | None,
        typer.Option(
            help="gradient is a quick estimate, and the default where the model has gradients; "
            "deletion is the paper's exact Equation 1; passages deletes larger parts, "
            "and is the default for a model that only answers."
        ),
    ] = None,
    question: Question = None,
    part: Part = None,
    as_json: AsJson = False,
) -> None:
    def answer(model: Model, case: Case, progress: Progress) -> Answer:
        document = case.document()
        *_, found = explanations.explain(model, document, method, progress=progress)
        scored = zip(document.words, found.by_word().tolist(), strict=True)
        scores = {span: score for span, score in scored if not math.isnan(score)}
        words = [span._asdict() | {"score": scores.get(span)} for span in Document(case.text).words]
        strongest = "".join(
            f"\n  {found.scores[index]:+.4f}  {ends_of(document[found.spans[index]])}"
            for index in found.strongest(_WORDS_LISTED)
        )
        asked, coarse = found.card.asked, found.by_paragraph()
        return Answer(
            {
                "method": found.method,
                **({"question": asked.label} if asked else {}),
                "label": found.label,
                "label_name": found.label_name,
                "words": words,
                "paragraphs": [
                    span._asdict() | {"score": None if math.isnan(score) else score}
                    for span, score in zip(coarse.spans, coarse.scores.tolist(), strict=True)
                ],
            },
            f"{found.unit}s for (+) and against (-) “{found.label_name}”"
            f"{f' on “{asked.title}”' if asked else ''}, by {found.method}{strongest}",
        )

    def requests(card: Card, case: Case) -> int:
        return explanations.requests_for(case.document(), method)

    name = with_question(model_name, question)
    answer_each(read_all([file]), name, part, as_json, one_by_one(answer), requests)
