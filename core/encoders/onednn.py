"""Matrix products by oneDNN, which PyTorch ships but does not use for float32 on x86.

On AMD processors its default, MKL, takes up to twice as long for the same numbers.
"""

from typing import Any

import torch
from torch import Tensor, nn

_IS_X86 = torch.backends.cpu.get_cpu_capability().startswith("AVX")
# In a smaller layer, preparing the product costs more than is gained.
_FEWEST_WEIGHTS = 2**16


def _product(values: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    # The operator that torch.compile emits. The public route copies its input and its output.
    result: Tensor = torch.ops.mkldnn._linear_pointwise(values, weight, bias, "none", [], "")
    return result


class _FrozenProduct(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, values: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        context.weight = weight
        return _product(values, weight, bias)

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, None, None]:
        return _product(gradients[0], context.weight.T, None), None, None


class _OneDnnLinear(nn.Linear):
    def forward(self, input: Tensor) -> Tensor:
        is_learning = self.weight.requires_grad and torch.is_grad_enabled()
        if is_learning or not input.is_cpu or torch.is_autocast_enabled("cpu"):
            return super().forward(input)
        result: Tensor = _FrozenProduct.apply(input, self.weight, self.bias)
        return result


def speed_up_products(model: nn.Module) -> None:
    # The operator is private. Where it is missing, the layers keep PyTorch's public product.
    if (
        _IS_X86
        and torch.backends.mkldnn.is_available()
        and hasattr(torch.ops.mkldnn, "_linear_pointwise")
    ):
        for layer in model.modules():
            if type(layer) is nn.Linear and layer.weight.numel() >= _FEWEST_WEIGHTS:
                layer.__class__ = _OneDnnLinear
