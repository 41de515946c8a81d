"""Hooks inside any encoder. Each is a PyTorch mode, which holds for its own thread alone."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import layer_norm, scaled_dot_product_attention
from torch.overrides import TorchFunctionMode


class FunctionHook(TorchFunctionMode):
    def __init__(self, function: Callable[..., Any], stand_in: Callable[..., Any]) -> None:
        super().__init__()
        self._function, self._stand_in = function, stand_in

    def __exit__(self, *error: Any) -> None:
        # A bound method is a cycle, which would hold a whole pass until the garbage is collected.
        del self._stand_in
        super().__exit__(*error)  # type: ignore[no-untyped-call]

    def __torch_function__(
        self,
        func: Callable[..., Any],
        types: Any,
        args: Sequence[Any] = (),
        kwargs: dict[str, Any] | None = None,
    ) -> Any:
        return (self._stand_in if func is self._function else func)(*args, **(kwargs or {}))


class FirstNorm(FunctionHook):
    """Keeps the input of the first layer normalisation, the embeddings', or puts in `instead`."""

    def __init__(self, instead: Tensor | None = None) -> None:
        super().__init__(layer_norm, self._normalise)
        self._instead, self._is_first = instead, True

    def _normalise(self, values: Tensor, *rest: Any, **more: Any) -> Tensor:
        if self._is_first:
            self.seen, self._is_first = values.detach(), False
            values = values if self._instead is None else self._instead
        return layer_norm(values, *rest, **more)


class Attention(NamedTuple):
    query: Tensor
    key: Tensor
    value: Tensor
    output: Tensor
    reach: Tensor
    """By chunk, which tokens each token may attend to."""


class AttentionRecord(FunctionHook):
    """Keeps each layer's attention, with outputs that gradients can reach."""

    def __init__(self) -> None:
        super().__init__(scaled_dot_product_attention, self._attend)
        self.seen: list[Attention] = []

    def _attend(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        attn_mask: Tensor | None = None,
        **options: Any,
    ) -> Tensor:
        output = scaled_dot_product_attention(query, key, value, attn_mask, **options)
        reach = key.new_ones((), dtype=torch.bool) if attn_mask is None else attn_mask[:, 0]
        reach = reach > -1 if reach.is_floating_point() else reach
        reach = reach.expand(len(key), key.shape[2], key.shape[2])
        self.seen.append(Attention(query, key, value, output.requires_grad_(), reach))
        return output


class AttentionGates(FunctionHook):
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
