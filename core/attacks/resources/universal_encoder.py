"""The paper's Universal Sentence Encoder (Cer et al. 2018), through tensorflow-hub."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from core.errors import MootcourtError


class UniversalEncoder:
    def __init__(self, handle: str) -> None:
        """`handle` is a TensorFlow Hub address, or the folder of a SavedModel."""
        import tensorflow_hub

        try:
            self._model = tensorflow_hub.load(handle)
        except (OSError, ValueError) as error:
            raise MootcourtError(
                f"The Universal Sentence Encoder could not be loaded from {handle}: "
                "set MOOTCOURT_USE to its address or its folder."
            ) from error

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        vectors = np.asarray(self._model(list(texts)), np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
