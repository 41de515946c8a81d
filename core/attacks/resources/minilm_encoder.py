"""The default sentence encoder behind the similarity constraint."""

from collections.abc import Sequence

import numpy as np
import torch
from numpy.typing import NDArray
from torch.nn.functional import normalize

from core.encoders.hardware import choose_device
from core.encoders.hub import pretrained_folder
from core.encoders.names import ENCODER_PRESETS
from core.encoders.pretrained import Pretrained
from core.progress import Progress

# Trained on paraphrases, and already downloaded as the starter model's base.
_SOURCE = ENCODER_PRESETS["minilm-l3"]


class MiniLMEncoder:
    def __init__(self, progress: Progress) -> None:
        folder = pretrained_folder(_SOURCE, None, progress)
        self._model = Pretrained(folder).to(choose_device()).requires_grad_(False)

    def __call__(self, texts: Sequence[str]) -> NDArray[np.float32]:
        model = self._model
        chunks = [model.tokenizer.tokenize(text).ids[: model.max_chunk_tokens] for text in texts]
        vectors = torch.empty(len(chunks), model.width)
        for batch, found in model.in_batches(chunks, model.summed):
            vectors[batch] = found.cpu()
        return normalize(vectors).numpy()
