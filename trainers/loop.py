"""The loop that every method shares: order, schedule, checkpoints and selection on dev."""

import math
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np
import torch
from torch import Tensor
from transformers import get_linear_schedule_with_warmup

from core.curves import Metrics, listener
from core.encoders.tunable import Tunable
from core.errors import MootcourtError
from core.progress import Progress
from trainers.checkpoint import CHECKPOINT, Checkpoint

_WARMUP_SHARE = 0.06
_SECONDS_BETWEEN_CHECKPOINTS = 60
_STEPS_AVERAGED = 50


class Schedule(Protocol):
    @property
    def epochs(self) -> int: ...
    @property
    def batch_size(self) -> int: ...
    @property
    def seed(self) -> int: ...


class TrainingTask:
    """What is learned, and how it is validated."""

    network: Tunable
    cases: int
    dev_measure: str
    saves_checkpoints = True

    def begin(self, epoch: int) -> None:
        """Called before an epoch, and again where one is resumed."""

    def train_step(self, chosen: Sequence[int], step: int, update: Callable[[], None]) -> Metrics:
        """Leave gradients and `update` the weights with them, once or more. Gives "loss"."""
        raise NotImplementedError

    def validate(self) -> tuple[float, Tensor]:
        """The score on dev, and what is to be kept of the answers."""
        raise NotImplementedError

    def keeps(self, score: float, earlier: Sequence[float]) -> bool:
        return score > max(earlier, default=-1)


def run_training(
    task: TrainingTask,
    settings: Schedule,
    optimizer: torch.optim.Optimizer,
    folder: Path,
    progress: Progress,
) -> Checkpoint:
    """Train from the folder's checkpoint, if there is one, and leave the result in it."""
    network, file = task.network, folder / CHECKPOINT
    steps_an_epoch = math.ceil(task.cases / settings.batch_size)
    steps = settings.epochs * steps_an_epoch
    schedule = get_linear_schedule_with_warmup(optimizer, int(_WARMUP_SHARE * steps), steps)
    state = Checkpoint.restore(file, network, optimizer, schedule)
    saved_at, first = time.monotonic(), state.step

    def update() -> None:
        if not torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0).isfinite():
            raise MootcourtError("Training diverged; try a lower learning rate.")
        optimizer.step()
        optimizer.zero_grad()

    for step in range(first, steps):
        epoch, place = divmod(step, steps_an_epoch)
        if step == first or place == 0:
            task.begin(epoch)
        # The order depends on the seed and the step alone, so a resumed run repeats it.
        order = np.random.default_rng([settings.seed, epoch]).permutation(task.cases)
        chosen = order[place * settings.batch_size :][: settings.batch_size].tolist()
        for name, value in task.train_step(chosen, step, update).items():
            state.figures.setdefault(name, []).append(value)
        schedule.step()
        state.step = step + 1
        recent = {name: float(np.mean(v[-_STEPS_AVERAGED:])) for name, v in state.figures.items()}

        epoch_ended = place == steps_an_epoch - 1
        if epoch_ended:
            score, answers = task.validate()
            if task.keeps(score, state.dev_scores):
                state.best_weights, state.best_logits = network.tuned_weights(), answers
            state.dev_scores.append(score)
            recent[task.dev_measure] = score
        if epoch_ended or time.monotonic() - saved_at > _SECONDS_BETWEEN_CHECKPOINTS:
            state.seconds += time.monotonic() - saved_at
            if task.saves_checkpoints:
                state.save(file, network, optimizer, schedule)
            saved_at = time.monotonic()
        listener.get()(step + 1, steps, recent)
        shown = "".join(f", {name} {value:.3f}" for name, value in recent.items())
        progress(f"Epoch {epoch + 1}{shown}", step + 1, steps)
    return state


def adam(
    encoder: object, rate: float, head: Sequence[torch.nn.Parameter], head_rate: float
) -> torch.optim.Optimizer:
    """With one rate for whatever the encoder can learn, and another for the layers above it."""
    weights = encoder.parameters() if isinstance(encoder, torch.nn.Module) else []
    tuned = [weight for weight in weights if weight.requires_grad]
    return torch.optim.Adam([{"params": tuned, "lr": rate}, {"params": head, "lr": head_rate}])
