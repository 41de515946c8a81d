"""A dial on the attention paid to each token, in any encoder that uses PyTorch's attention."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import scaled_dot_product_attention
from torch.overrides import TorchFunctionMode


class AttentionGates(TorchFunctionMode):
    """Within it, `gates[row, token]` is added to every attention logit towards that token.

    Gates of zero change nothing, and have a gradient. A mode holds for its own thread alone.
    """

    def __init__(self, gates: Tensor) -> None:
        super().__init__()
        self._gates = gates[:, None, None, :]

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        call = self._attend if func is scaled_dot_product_attention else func
        return call(*args, **(kwargs or {}))

    def _attend(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        attn_mask: Tensor | None = None,
        **options: Any,
    ) -> Tensor:
        if attn_mask is None:
            bias = self._gates
        elif attn_mask.dtype == torch.bool:
            bias = torch.where(attn_mask, self._gates, -torch.inf)
        else:
            bias = attn_mask + self._gates
        return scaled_dot_product_attention(query, key, value, bias, **options)
