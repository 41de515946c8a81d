"""`mootcourt predict`."""

from mootcourt.cli.options import AsJson, Files, ModelName, Part


def predict(
    files: Files, model_name: ModelName = "echr", part: Part = None, as_json: AsJson = False
) -> None:
    """Predict each case's label, with calibrated probabilities."""
    from core.datasets.cases import Case
    from core.progress import Progress
    from mootcourt.cli.cases import Answer, answer_each, one_by_one, read_all
    from mootcourt.services import predictions
    from mootcourt.services.models import Model
    from mootcourt.services.wording import describe_outcome

    def answer(model: Model, case: Case, progress: Progress) -> Answer:
        prediction = predictions.predict(model, case.document(), progress)
        fields = prediction.outcome.model_dump() | {"read": prediction.read._asdict()}
        return Answer(fields, describe_outcome(prediction.outcome))

    answer_each(read_all(files), model_name, part, as_json, one_by_one(answer))
