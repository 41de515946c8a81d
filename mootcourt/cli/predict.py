"""`mootcourt predict`."""

from core.datasets.cases import Case
from core.progress import Progress
from mootcourt.cli.shared.cases import Answer, answer_each, one_by_one, read_all
from mootcourt.cli.shared.options import AsJson, Files, ModelName, Part
from mootcourt.presentation.wording import describe_prediction
from mootcourt.services.classification import predictions
from mootcourt.services.models.models import Model


def predict(
    files: Files, model_name: ModelName = "echr", part: Part = None, as_json: AsJson = False
) -> None:
    def answer(model: Model, case: Case, progress: Progress) -> Answer:
        prediction = predictions.predict(model, case.document(), progress)
        fields = prediction.outcome.model_dump() | {"read": prediction.read._asdict()}
        return Answer(fields, describe_prediction(prediction.outcome, model.card))

    answer_each(read_all(files), model_name, part, as_json, one_by_one(answer))
