"""A network of which only some weights are learned and stored."""

from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray
from peft import LoraConfig, inject_adapter_in_model
from peft.tuners.lora import LoraLayer
from torch import Tensor, nn


class Tunable(nn.Module):
    def tuned_weights(self) -> dict[str, Tensor]:
        """What a model folder stores: the adapter and head, or every weight."""
        return {
            name: weight.detach().cpu().clone()
            for name, weight in self.named_parameters()
            if weight.requires_grad
        }

    def resume_from(self, weights: Mapping[str, Tensor | NDArray[Any]]) -> None:
        if weights.keys() != self.tuned_weights().keys():
            raise ValueError("the weights belong to another design")
        self.load_state_dict({n: torch.as_tensor(w) for n, w in weights.items()}, strict=False)

    def freeze_with(self, weights: Mapping[str, Tensor | NDArray[Any]]) -> None:
        """Take `tuned_weights`, fold the adapter into the encoder, and stop learning."""
        self.resume_from(weights)
        for layer in self.modules():
            if isinstance(layer, LoraLayer):
                layer.merge()
        self.eval().requires_grad_(False)


def add_adapter(encoder: nn.Module, rank: int) -> None:
    """LoRA on every linear layer. The encoder's own weights stop learning."""
    linear = [name for name, part in encoder.named_modules() if isinstance(part, nn.Linear)]
    inject_adapter_in_model(LoraConfig(r=rank, lora_alpha=2 * rank, target_modules=linear), encoder)
