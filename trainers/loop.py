"""The loop that every neural method shares: schedule, checkpoints and selection on dev."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from sklearn.metrics import f1_score
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from core.errors import MootcourtError
from core.judgment.hardware import has_bfloat16
from core.judgment.network import Network
from core.judgment.tokens import TokenIds
from core.progress import Progress
from trainers.checkpoint import Checkpoint
from trainers.settings import TrainingSettings

_WARMUP_SHARE = 0.06
_SECONDS_BETWEEN_CHECKPOINTS = 60


@dataclass(frozen=True)
class Example:
    chunks: list[TokenIds]
    label: int


Loss = Callable[[Network, Sequence[Example], TrainingSettings], Tensor]


def fit(
    network: Network,
    loss_of: Loss,
    train: Sequence[Example],
    dev: Sequence[Example],
    settings: TrainingSettings,
    checkpoint_file: Path,
    progress: Progress,
) -> Checkpoint:
    """Train from the checkpoint, if there is one. The result holds the best epoch on dev."""
    steps_an_epoch = math.ceil(len(train) / settings.batch_size)
    steps = settings.epochs * steps_an_epoch
    optimizer = _optimizer(network, settings)
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARMUP_SHARE * steps), steps)
    state = Checkpoint.restore(checkpoint_file, network, optimizer, schedule)
    device = network.encoder.backbone.device
    # A GPU wants the whole batch at once; a CPU is as fast case by case, in far less memory.
    cases_a_pass = settings.batch_size if device.type == "cuda" else 1
    saved_at = time.monotonic()

    for step in range(state.step, steps):
        epoch, place = divmod(step, steps_an_epoch)
        # Chance depends on the seed and the step alone, so a resumed run repeats an unbroken one.
        order = np.random.default_rng([settings.seed, epoch]).permutation(len(train))
        torch.manual_seed(settings.seed * steps + step)
        batch = [
            train[index] for index in order[place * settings.batch_size :][: settings.batch_size]
        ]

        network.train()
        network.encoder.train(settings.dropout)
        batch_loss = 0.0
        for first in range(0, len(batch), cases_a_pass):
            part = batch[first : first + cases_a_pass]
            with torch.autocast(device.type, torch.bfloat16, enabled=has_bfloat16(device)):
                loss = loss_of(network, part, settings) * len(part) / len(batch)
            torch.autograd.backward(loss)
            batch_loss += loss.item()
        if not math.isfinite(batch_loss):
            raise MootcourtError("Training diverged; try a lower learning rate.")
        torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        optimizer.step()
        optimizer.zero_grad()
        schedule.step()
        state.step = step + 1
        state.losses.append(batch_loss)

        epoch_ended = place == steps_an_epoch - 1
        if epoch_ended:
            logits = _dev_logits(network, dev, progress)
            score = f1_score([case.label for case in dev], logits.argmax(-1), average="macro")
            if score > max(state.dev_scores, default=-1):
                state.best_weights, state.best_logits = network.tuned_weights(), logits
            state.dev_scores.append(float(score))
        if epoch_ended or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            state.seconds += time.monotonic() - saved_at
            state.save(checkpoint_file, network, optimizer, schedule)
            saved_at = time.monotonic()
        progress(f"Epoch {epoch + 1}, loss {np.mean(state.losses[-50:]):.3f}", step + 1, steps)
    return state


def _optimizer(network: Network, settings: TrainingSettings) -> torch.optim.Optimizer:
    rate = settings.learning_rate or (5e-4 if network.design.lora_rank else 2e-5)
    tuned = [weight for weight in network.encoder.parameters() if weight.requires_grad]
    return torch.optim.Adam(
        [
            {"params": tuned, "lr": rate},
            {"params": network.head.parameters(), "lr": settings.head_learning_rate},
        ]
    )


@torch.no_grad()
def _dev_logits(network: Network, dev: Sequence[Example], progress: Progress) -> Tensor:
    network.eval()
    logits = []
    for first in range(0, len(dev), 8):
        progress("Scoring development cases", first, len(dev))
        logits.append(network([case.chunks for case in dev[first : first + 8]]).cpu())
    return torch.cat(logits)
