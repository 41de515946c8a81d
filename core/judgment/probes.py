"""Probes inside any encoder. Unlike a hook, a PyTorch mode holds for its own thread alone."""

from collections.abc import Callable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, scaled_dot_product_attention
from torch.overrides import TorchFunctionMode


class _Probe(TorchFunctionMode):
    def __init__(self, function: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
        super().__init__()
        self._function, self._stand_in = function, stand_in

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        return (self._stand_in if func is self._function else func)(*args, **(kwargs or {}))


class FirstNorm(_Probe):
    """Keeps the input and the unscaled output of the first layer normalisation, the embeddings'."""

    def __init__(self) -> None:
        super().__init__(layer_norm, self._normalise)
        self.seen: list[Tensor] = []

    def _normalise(
        self, values: Tensor, shape: list[int], weight: Tensor, bias: Tensor | None, eps: float
    ) -> Tensor:
        if self.seen:
            return layer_norm(values, shape, weight, bias, eps)
        self.seen = [values, layer_norm(values, shape, eps=eps).requires_grad_()]
        return self.seen[1] * weight + (0 if bias is None else bias)


class AttentionGates(_Probe):
    """Adds `gates[row, token]` to every attention logit towards that token.

    Gates of zero change nothing, and have a gradient.
    """

    def __init__(self, gates: Tensor) -> None:
        super().__init__(scaled_dot_product_attention, self._attend)
        self._gates = gates[:, None, None, :]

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
