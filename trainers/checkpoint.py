"""Everything that a stopped training needs to go on, in one safetensors file."""

import json
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save_file
from torch import Tensor
from torch.optim import Optimizer
from torch.optim.lr_scheduler import LRScheduler

from core.encoders.tunable import Tunable
from core.text.files import replacing

CHECKPOINT = "checkpoint.safetensors"


@dataclass
class Checkpoint:
    step: int = 0
    seconds: float = 0.0
    figures: dict[str, list[float]] = field(default_factory=dict)
    """The loss and whatever else the method logs, at each step."""
    dev_scores: list[float] = field(default_factory=list)
    """There is one for each finished epoch."""
    best_weights: dict[str, Tensor] = field(default_factory=dict)
    best_logits: Tensor = field(default_factory=lambda: torch.empty(0))

    def save(
        self, file: Path, network: Tunable, optimizer: Optimizer, schedule: LRScheduler
    ) -> None:
        optimizer_state = optimizer.state_dict()
        groups = {
            "current": network.tuned_weights(),
            "best": self.best_weights,
            "dev": {"logits": self.best_logits},
            **{str(index): moments for index, moments in optimizer_state["state"].items()},
        }
        plain = {
            "run": {key: vars(self)[key] for key in ("step", "seconds", "figures", "dev_scores")},
            "param_groups": optimizer_state["param_groups"],
            "schedule": schedule.state_dict(),
        }
        tensors = {
            f"{group}/{name}": tensor.cpu()
            for group in groups
            for name, tensor in groups[group].items()
        }
        with replacing(file) as unfinished:
            save_file(tensors, unfinished, {"state": json.dumps(plain)})

    @classmethod
    def restore(
        cls, file: Path, network: Tunable, optimizer: Optimizer, schedule: LRScheduler
    ) -> Checkpoint:
        """Put the saved state into the three arguments; without a file, start afresh."""
        if not file.exists():
            return cls()
        plain, groups = _read(file)
        network.load_state_dict(groups["current"], strict=False)
        moments = {int(group): groups[group] for group in groups if group.isdigit()}
        optimizer.load_state_dict({"state": moments, "param_groups": plain["param_groups"]})
        schedule.load_state_dict(plain["schedule"])
        return cls.read(file)

    @classmethod
    def read(cls, file: Path) -> Checkpoint:
        plain, groups = _read(file)
        return cls(**plain["run"], best_weights=groups["best"], best_logits=groups["dev"]["logits"])


def _read(file: Path) -> tuple[dict[str, Any], dict[str, dict[str, Tensor]]]:
    with safe_open(file, "pt") as opened:
        plain = json.loads(opened.metadata()["state"])
    groups: dict[str, dict[str, Tensor]] = defaultdict(dict)
    for key, tensor in load_file(file).items():
        group, name = key.split("/")
        groups[group][name] = tensor.clone()
    return plain, groups
