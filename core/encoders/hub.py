"""Finding a pretrained model's files: in a local folder, the download cache or on the hub."""

import contextlib
import io
import json
import re
from pathlib import Path
from typing import Any

import huggingface_hub  # Its parts load when they are first used.
from tqdm import tqdm

from core.encoders.names import ENCODER_PRESETS
from core.errors import MootcourtError
from core.progress import Progress, ignore_progress, report_download

SHARD = r"model-\d+-of-\d+\.safetensors"
_WHOLE, _INDEX = "model.safetensors", "model.safetensors.index.json"
_TOKENIZER_AND_CONFIG = ["config.json", "*token*.json", "vocab.*", "merges.txt", "*.model", "*.spm"]
# These publish only pickles, which transformers reads as plain tensors. No other's is fetched.
_TRUSTED_PICKLES = ("nlpaueb/", "Helsinki-NLP/")
# The starter models' base, which also measures meaning: the same figures need the same weights.
_PINNED = {ENCODER_PRESETS["minilm-l3"]: "4ca70771034acceecb2e72475f72050fcdde4ddc"}


def pretrained_folder(
    source: str, revision: str | None = None, progress: Progress = ignore_progress
) -> Path:
    """The folder of a local or hub model. A hub model downloads once; then nothing is requested."""
    if Path(source).is_absolute():
        if not (Path(source) / "config.json").is_file():
            raise MootcourtError(f"There is no Hugging Face model in the folder {source}.")
        return Path(source)
    revision = revision or _PINNED.get(source)
    formats = [_WHOLE, _INDEX, *["pytorch_model.bin"] * source.startswith(_TRUSTED_PICKLES)]
    for weights in formats:
        with contextlib.suppress(OSError, ValueError):
            folder = _snapshot(source, revision, weights, local_files_only=True)
            if (folder / weights).is_file() and (weights != _INDEX or weight_files(folder)):
                return folder
    try:
        files = huggingface_hub.list_repo_files(source, revision=revision)
        weights = next(name for name in formats if name in files)
        return _snapshot(source, revision, weights, tqdm_class=_reporting_bar(source, progress))
    except StopIteration as error:
        raise MootcourtError(
            f"{source} has no model.safetensors, and a pickle is not read."
        ) from error
    except Exception as error:  # The hub client's errors differ with its HTTP library.
        raise MootcourtError(
            f"The model {source} is not on this machine and could not be downloaded from "
            "huggingface.co: check its name and the connection, or copy the Hugging Face cache "
            "of a machine that has it and point HF_HOME at the copy."
        ) from error


def weight_files(folder: Path) -> list[Path]:
    """Its safetensors, if they are all there. An index may name nothing but its own shards."""
    if (folder / _WHOLE).is_file():
        return [folder / _WHOLE]
    with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
        names = sorted(set(json.loads((folder / _INDEX).read_bytes())["weight_map"].values()))
        if all(re.fullmatch(SHARD, name) and (folder / name).is_file() for name in names):
            return [folder / name for name in names]
    return []


def revision_of(source: str, folder: Path) -> str | None:
    """A hub snapshot's folder is named after its commit. What is trained on it fits no other."""
    return None if Path(source).is_absolute() else folder.name


def _snapshot(source: str, revision: str | None, weights: str, **options: Any) -> Path:
    patterns = [*_TOKENIZER_AND_CONFIG, weights, *["model-*.safetensors"] * (weights == _INDEX)]
    return Path(
        huggingface_hub.snapshot_download(
            source, revision=revision, allow_patterns=patterns, **options
        )
    )


def _reporting_bar(source: str, progress: Progress) -> type:
    class ReportingBar(tqdm):  # type: ignore[type-arg]
        def __init__(self, *arguments: Any, **options: Any) -> None:
            options.pop("name", None)
            options.update(file=io.StringIO(), disable=False)
            super().__init__(*arguments, **options)

        def update(self, n: float = 1) -> None:
            super().update(n)
            if self.unit == "B" and self.total and self.n:
                report_download(progress, f"{source} once", self.n, self.total)

    return ReportingBar
