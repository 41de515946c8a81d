"""A classifier's steps under any method, shared among processes, and its score on dev."""

from collections.abc import Callable, Sequence
from typing import cast

import numpy as np
import torch
from torch import Tensor

from core.curves import Metrics
from core.judgment.calibration import dev_score
from trainers.classifiers.method import Run, TrainingExample, TrainingMethod
from trainers.loop import TrainingTask, adam, run_training


def fit(
    run: Run,
    method: TrainingMethod,
    train: Sequence[TrainingExample],
    dev: Sequence[TrainingExample],
) -> None:
    network, settings = run.network, run.settings
    rate = settings.encoder_rate(bool(network.design.lora_rank))
    head = list(network.head.parameters())
    optimizer = adam(network.encoder, rate, head, settings.head_learning_rate)
    run_training(_Classify(run, method, train, dev), settings, optimizer, run.folder, run.progress)


class _Classify(TrainingTask):
    def __init__(
        self,
        run: Run,
        method: TrainingMethod,
        train: Sequence[TrainingExample],
        dev: Sequence[TrainingExample],
    ) -> None:
        self._run, self._method, self._train, self._dev = run, method, train, dev
        self.network, self.cases = run.network, len(train)
        self.dev_measure = "F1 on dev" if run.card.questions else "macro-F1 on dev"
        self.saves_checkpoints = run.accelerator.is_main_process

    def begin(self, epoch: int) -> None:
        self._epoch, self._examples = epoch, self._method.examples(self._run, self._train, epoch)

    def train_step(self, chosen: Sequence[int], step: int, update: Callable[[], None]) -> Metrics:
        batch = [self._examples[index] for index in chosen]
        loss = _accumulate(self._run, self._method, batch, self._epoch, step)
        update()
        return {"loss": loss}

    def validate(self) -> tuple[float, Tensor]:
        logits, truth = _dev_logits(self._run, self._dev), [case.label for case in self._dev]
        return dev_score(self._run.card, logits.numpy(), np.array(truth)), logits

    def keeps(self, score: float, earlier: Sequence[float]) -> bool:
        # Clean scores would pick the least hardened epoch, so a hardened model is its last.
        return self._run.settings.hardens_in(self._epoch) or super().keeps(score, earlier)


def _accumulate(
    run: Run, method: TrainingMethod, batch: list[TrainingExample], epoch: int, step: int
) -> float:
    """Leave the whole batch's gradient in every process's weights, and give its mean loss."""
    accelerator, network = run.accelerator, run.network
    network.train()
    network.encoder.train(run.settings.dropout)
    # Longest first: processes get equal work, and a pass gets cases of like length.
    batch.sort(key=lambda example: -len(example.chunks))
    while True:
        try:
            total = _own_share(run, method, batch, epoch, step)
            break
        except torch.OutOfMemoryError:
            if not network.encoder.halve_passes():
                raise
            network.zero_grad()

    if accelerator.num_processes > 1:
        # Not DistributedDataParallel: it cannot follow a loss that calls the network's parts.
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        own = [(torch.zeros_like(w) if w.grad is None else w.grad).flatten() for w in weights]
        summed = cast(Tensor, accelerator.reduce(torch.cat([total, *own]), "sum"))
        total, *gradients = summed.split([1, *map(len, own)])
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.grad = gradient.view_as(weight)
    return total.item()


def _own_share(
    run: Run, method: TrainingMethod, batch: list[TrainingExample], epoch: int, step: int
) -> Tensor:
    """This process's part of the gradient, and of the loss."""
    accelerator = run.accelerator
    places = range(accelerator.process_index, len(batch), accelerator.num_processes)
    total = torch.zeros(1, device=accelerator.device)
    for part in _passes(batch, places, run.network.encoder.chunks_a_pass):
        torch.manual_seed(hash((run.settings.seed, step, part[0])) % 2**63)
        with accelerator.autocast():
            loss = method.loss(run, [batch[place] for place in part], epoch) / len(batch)
        accelerator.backward(loss)
        total += loss.detach()
    return total


def _passes(batch: Sequence[TrainingExample], places: range, chunks: int) -> list[list[int]]:
    """A GPU wants many chunks at once; a CPU is as fast case by case, in far less memory."""
    passes: list[list[int]] = []
    for place in places:
        if not passes or sum(len(batch[other].chunks) for other in [*passes[-1], place]) > chunks:
            passes.append([])
        passes[-1].append(place)
    return passes


@torch.no_grad()
def _dev_logits(run: Run, dev: Sequence[TrainingExample]) -> Tensor:
    run.network.eval()
    accelerator = run.accelerator
    logits = torch.zeros(len(dev), len(run.card.labels), device=accelerator.device)
    for first in range(8 * accelerator.process_index, len(dev), 8 * accelerator.num_processes):
        run.progress("Scoring development cases", first, len(dev))
        logits[first : first + 8] = run.network([case.chunks for case in dev[first : first + 8]])
    return cast(Tensor, accelerator.reduce(logits, "sum")).cpu()
