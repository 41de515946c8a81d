"""Work from a page may name only what is in the home folder, or a model on the hub."""

from collections.abc import Iterator

from core.encoders.names import HUB_NAME
from core.errors import MootcourtError
from core.judgment.folder import baseline_of
from mootcourt.jobs.spec import JobSpec
from mootcourt.services.attacks.guides import NO_GUIDE
from mootcourt.services.models import models, summarizers
from mootcourt.services.storage import artifacts
from mootcourt.services.storage.kinds import Artifact

_PATHS = {"output", "directory", "examples", "corpus", "replace", "part"}
_MODELS = {"model", "models", "start_from", "guide"}
_PRETRAINED = {"encoder", "encoders", "reward_encoder", "language_model", "to_french", "to_english"}


def confine(work: JobSpec) -> None:
    for field, value in mentions(work):
        if field in _PATHS:
            raise MootcourtError(f"“{field}” can be set only on the command line.")
        if field == "data":
            artifacts.find(Artifact.DATA_SET, str(value))
        if (
            field in _MODELS
            and _whole(value) not in (*models.model_folders(), *summarizers.names())
            and (field, value) != ("guide", NO_GUIDE)
        ):
            raise MootcourtError(f"There is no model “{value}”.")
        # A job runs in the home folder's encoders/, so a name that is also a folder stays in that.
        if field in _PRETRAINED and not HUB_NAME.fullmatch(str(value)):
            raise MootcourtError(
                f"“{value}” is not the name of a Hugging Face model, or of a folder in the home "
                "folder's encoders/."
            )


def uses(work: JobSpec, kind: Artifact, name: str) -> bool:
    """Whether it reads that model or data set."""
    fields = _MODELS if kind == Artifact.MODEL else {"data"}
    names = (name, baseline_of(name)) if kind == Artifact.MODEL else (name,)
    return any(field in fields and _whole(value) in names for field, value in mentions(work))


def _whole(model: object) -> str:
    return models.without_question(str(model))[0]


def mentions(work: JobSpec) -> Iterator[tuple[str, object]]:
    """Each value that is set, at any depth, with its field's name."""
    waiting: list[tuple[str, object]] = list(work.as_json().items())
    for field, value in waiting:
        if isinstance(value, dict):
            waiting += value.items()
        elif isinstance(value, list):
            waiting += [(field, entry) for entry in value]
        elif value not in (None, False):
            yield field, value
