"""The loop that every neural method shares: schedule, checkpoints and selection on dev."""

import math
import time
from collections.abc import Sequence
from typing import cast

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from core.errors import MootcourtError
from trainers.checkpoint import CHECKPOINT, Checkpoint
from trainers.method import Example, Method, Run

_WARMUP_SHARE = 0.06
_SECONDS_BETWEEN_CHECKPOINTS = 60
_CHUNKS_A_PASS = {"cpu": 1, "cuda": 128}


def fit(run: Run, method: Method, train: Sequence[Example], dev: Sequence[Example]) -> None:
    """Train from the checkpoint, if there is one, and leave the result in it."""
    network, settings, file = run.network, run.settings, run.folder / CHECKPOINT
    steps_an_epoch = math.ceil(len(train) / settings.batch_size)
    steps = settings.epochs * steps_an_epoch
    optimizer = _optimizer(run)
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARMUP_SHARE * steps), steps)
    state = Checkpoint.restore(file, network, optimizer, schedule)
    saved_at, examples = time.monotonic(), None

    for step in range(state.step, steps):
        epoch, place = divmod(step, steps_an_epoch)
        if examples is None or place == 0:
            examples = method.examples(run, train, epoch)
        # Chance depends on the seed and the step alone, so a resumed run repeats an unbroken one.
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(train))
        chosen = order[place * settings.batch_size :][: settings.batch_size]
        loss = _accumulate(run, method, [examples[index] for index in chosen], epoch, step)
        if not math.isfinite(loss):
            raise MootcourtError("Training diverged; try a lower learning rate.")
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        state.step = step + 1
        state.losses.append(loss)

        epoch_ended = place == steps_an_epoch - 1
        if epoch_ended:
            logits = _dev_logits(run, dev)
            score = f1_score([case.label for case in dev], logits.argmax(-1), average="macro")
            # Clean scores would pick the least hardened epoch, so a hardened model is its last.
            if settings.hardens_in(epoch) or score > max(state.dev_scores, default=-1):
                state.best_weights, state.best_logits = network.tuned_weights(), logits
            state.dev_scores.append(float(score))
        if epoch_ended or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            state.seconds += time.monotonic() - saved_at
            if run.accelerator.is_main_process:
                state.save(file, network, optimizer, schedule)
            saved_at = time.monotonic()
        run.progress(f"Epoch {epoch + 1}, loss {np.mean(state.losses[-50:]):.3f}", step + 1, steps)


def _accumulate(run: Run, method: Method, batch: list[Example], epoch: int, step: int) -> float:
    """Leave the whole batch's gradient in every process's weights, and give its mean loss."""
    accelerator, network = run.accelerator, run.network
    network.train()
    network.encoder.train(run.settings.dropout)
    # Longest first: processes get equal work, and a pass gets cases of like length.
    batch.sort(key=lambda example: -len(example.chunks))
    places = range(accelerator.process_index, len(batch), accelerator.num_processes)
    total = torch.zeros(1, device=accelerator.device)
    for part in _passes(batch, places, _CHUNKS_A_PASS[accelerator.device.type]):
        torch.manual_seed(hash((run.settings.seed, step, part[0])) % 2**63)
        with accelerator.autocast():
            loss = method.loss(run, [batch[place] for place in part], epoch) / len(batch)
        accelerator.backward(loss)
        total += loss.detach()

    if accelerator.num_processes > 1:
        # Not DistributedDataParallel: it cannot follow a loss that calls the network's parts.
        weights = [weight for weight in network.parameters() if weight.requires_grad]
        own = [(torch.zeros_like(w) if w.grad is None else w.grad).flatten() for w in weights]
        summed = cast(Tensor, accelerator.reduce(torch.cat([total, *own]), "sum"))
        total, *gradients = summed.split([1, *map(len, own)])
        for weight, gradient in zip(weights, gradients, strict=True):
            weight.grad = gradient.view_as(weight)
    return total.item()


def _passes(batch: Sequence[Example], places: range, chunks: int) -> list[list[int]]:
    """A GPU wants many chunks at once; a CPU is as fast case by case, in far less memory."""
    passes: list[list[int]] = []
    for place in places:
        if not passes or sum(len(batch[other].chunks) for other in [*passes[-1], place]) > chunks:
            passes.append([])
        passes[-1].append(place)
    return passes


def _optimizer(run: Run) -> torch.optim.Optimizer:
    network, settings = run.network, run.settings
    rate = settings.learning_rate or (5e-4 if network.design.lora_rank else 2e-5)
    tuned = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    return torch.optim.Adam(
        [
            {"params": tuned, "lr": rate},
            {"params": network.head.parameters(), "lr": settings.head_learning_rate},
        ]
    )


@torch.no_grad()
def _dev_logits(run: Run, dev: Sequence[Example]) -> Tensor:
    run.network.eval()
    accelerator = run.accelerator
    logits = torch.zeros(len(dev), len(run.card.labels), device=accelerator.device)
    for first in range(8 * accelerator.process_index, len(dev), 8 * accelerator.num_processes):
        run.progress("Scoring development cases", first, len(dev))
        logits[first : first + 8] = run.network([case.chunks for case in dev[first : first + 8]])
    return cast(Tensor, accelerator.reduce(logits, "sum")).cpu()
