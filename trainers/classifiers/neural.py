"""From training data to a neural model's folder, by any method."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch
from accelerate import Accelerator

from core.attacks.change import Change
from core.datasets.cases import DataNotes
from core.encoders.hardware import choose_device, describe_device, has_bfloat16
from core.encoders.hub import pretrained_folder, revision_of
from core.errors import MootcourtError
from core.judgment.calibration import Logits, calibrated
from core.judgment.card import Card, TrainingRecord
from core.judgment.config import ModelConfig
from core.judgment.folder import read_card, read_weights, write_model
from core.judgment.neural.network import Network
from core.progress import Progress
from trainers.checkpoint import CHECKPOINT, Checkpoint
from trainers.classifiers.data import Split, TrainingData, refuse_collapse
from trainers.classifiers.method import Run, TrainingExample, TrainingMethod
from trainers.classifiers.settings import TrainingSettings
from trainers.classifiers.task import fit
from trainers.processes import run_in_processes

# Only the processes that train have the tokens, so they leave this file for the card.
_WAS_CUT = "cases-were-cut"


@dataclass(frozen=True)
class NeuralTraining:
    data: TrainingData
    design: ModelConfig
    method: TrainingMethod
    settings: TrainingSettings
    start_from: Path | None
    """A model of the same design, whose weights it begins with."""
    run_folder: Path
    changes: Sequence[Sequence[Change]] = ()
    """For each training case, if the method makes them."""

    def train(self, destination: Path, progress: Progress) -> Logits:
        """Gives its logits on the development cases."""
        settings, device = self.settings, choose_device(self.settings.device)
        on_gpu, (_, card) = device.type == "cuda", self._draft(progress)
        if on_gpu and settings.processes > torch.cuda.device_count():
            raise MootcourtError(f"There are not {settings.processes} GPUs, one for each process.")
        if settings.processes > 1:
            run_in_processes(self._fit, settings.processes, on_gpu, progress)
        else:
            self._fit(progress)

        state = Checkpoint.read(self.run_folder / CHECKPOINT)
        logits = state.best_logits.numpy()
        card = calibrated(card, logits, self.data.dev.truth)
        refuse_collapse(self.data, card.answers(card.scores(logits)))
        processes = f", in {settings.processes} processes" if settings.processes > 1 else ""
        figures = {
            "dev_macro_f1": state.dev_scores,
            "kept": None if settings.method == "natural" else settings.epochs - 1,
            "seconds": round(state.seconds),
            "hardware": describe_device(device) + processes,
        }
        finished = {
            "data": self.data.notes.limited_by(*self._limits()),
            "training": card.training.model_copy(update=figures),
        }
        weights = {name: weight.numpy() for name, weight in state.best_weights.items()}
        write_model(destination, card.model_copy(update=finished), weights)
        return logits

    def _limits(self) -> list[str]:
        if not (self.run_folder / _WAS_CUT).exists():
            return []
        return [
            f"Training read only the first {self.settings.max_chunks} chunks of a long case, while "
            "scoring reads all of it."
        ]

    def _draft(self, progress: Progress) -> tuple[Path, Card]:
        """The encoder's folder, and a card for texts that the rule has already been applied to."""
        data, start = self.data, read_card(self.start_from) if self.start_from else None
        revision = start.encoder_revision if start else None
        encoder = pretrained_folder(self.design.encoder, revision, progress)
        record = TrainingRecord(
            cases=len(data.train.texts),
            data_sha256=data.sha256,
            settings=self.settings.model_dump(),
            started_from=self.start_from.name if self.start_from else None,
            dev_macro_f1=[],
            seconds=0,
            hardware="",
        )
        card = data.card(self.design, record)
        return encoder, card.model_copy(
            update={
                "normaliser_version": (start or card).normaliser_version,
                "encoder_revision": revision_of(self.design.encoder, encoder),
                "data": DataNotes(name=data.notes.name),
            }
        )

    def _fit(self, progress: Progress) -> None:
        settings, (encoder, card) = self.settings, self._draft(progress)
        device = choose_device(settings.device)
        accelerator = Accelerator(
            cpu=device.type == "cpu", mixed_precision="bf16" if has_bfloat16(device) else "no"
        )
        torch.manual_seed(settings.seed)
        network = Network.of(card, encoder)
        if self.start_from:
            network.resume_from(read_weights(self.start_from))

        def examples(
            split: Split, max_chunks: int | None, changes: Sequence[Sequence[Change]]
        ) -> Iterator[TrainingExample]:
            tokenized = network.encoder.tokenizer.tokenize_all(split.texts)
            for done, (tokens, label) in enumerate(zip(tokenized, split.answers, strict=True)):
                progress("Tokenizing", done, len(split.texts))
                own = changes[done] if changes else ()
                yield TrainingExample.of(network, tokens, label, max_chunks, own)

        train = list(examples(self.data.train, settings.max_chunks, self.changes))
        dev = list(examples(self.data.dev, None, ()))
        if any(example.is_cut for example in train):
            (self.run_folder / _WAS_CUT).touch()
        network.to(accelerator.device)
        run = Run(network, card, encoder, settings, accelerator, self.run_folder, progress)
        fit(run, self.method, train, dev)
