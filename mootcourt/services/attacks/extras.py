"""The optional parts: TextAttack, and TensorFlow for the Universal Sentence Encoder."""

from importlib.util import find_spec
from typing import Literal

from core.errors import MootcourtError

Extra = Literal["textattack", "use"]

_MODULES = {"textattack": "textattack", "use": "tensorflow_hub"}
_NAMES = {"textattack": "TextAttack", "use": "The Universal Sentence Encoder"}


def is_installed(extra: Extra) -> bool:
    return find_spec(_MODULES[extra]) is not None


def how_to_get(extra: Extra) -> str:
    return (
        f"{_NAMES[extra]} is not installed: start with make run FULL=1, "
        f'or run pip install ".[{extra}]" in the project\'s folder.'
    )


def require(extra: Extra) -> None:
    if not is_installed(extra):
        raise MootcourtError(how_to_get(extra))
