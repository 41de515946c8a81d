"""A workbench that shows how easily rewording changes a legal model's decision."""

import importlib
import os
from typing import TYPE_CHECKING

# Before any Hugging Face import: nothing is reported to the hub, and where TensorFlow is installed
# for the Universal Sentence Encoder, transformers does not load it as well.
os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
os.environ.setdefault("USE_TF", "0")
# On a GPU, transformers would fetch unpinned kernels, some of which give no gradients.
os.environ.setdefault("USE_HUB_KERNELS", "0")
# Before PyTorch: threads that spin while they wait slow it severalfold beside other work.
# Threads that sleep at once cost a third of its speed, so GNU's spin very briefly first.
os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
os.environ.setdefault("GOMP_SPINCOUNT", "3000")
# oneDNN and PyTorch each keep code for the last 1,024 shapes of product: 400 MB, and no faster.
os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "64")
os.environ.setdefault("LRU_CACHE_CAPACITY", "64")

__version__ = "0.2.0"
__all__ = [
    "Attack",
    "Campaign",
    "Heatmap",
    "Model",
    "MootcourtError",
    "Prediction",
    "Predictions",
    "Robustness",
    "Scores",
    "Sensitivity",
    "Summaries",
    "attack",
    "campaign",
    "connect",
    "evaluate",
    "explain",
    "load",
    "predict",
    "read",
    "report",
    "sensitivity",
    "summarize",
    "train",
    "train_summarizer",
    "wrap",
]

if TYPE_CHECKING:
    from core.errors import MootcourtError
    from mootcourt.api import (
        attack,
        campaign,
        connect,
        evaluate,
        explain,
        load,
        predict,
        read,
        report,
        sensitivity,
        summarize,
        train,
        train_summarizer,
        wrap,
    )
    from mootcourt.api.results import (
        Attack,
        Campaign,
        Heatmap,
        Prediction,
        Predictions,
        Robustness,
        Scores,
        Sensitivity,
        Summaries,
    )
    from mootcourt.services.models.models import Model
else:

    def __getattr__(name: str) -> object:
        """On first use, so that the command's help does not wait for them."""
        if name not in __all__:
            raise AttributeError(f"module 'mootcourt' has no attribute {name!r}")
        return getattr(importlib.import_module("mootcourt.api"), name)

    def __dir__() -> list[str]:
        return __all__
