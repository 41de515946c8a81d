import copy
import gc
import weakref

import numpy as np
import pytest
import torch

from core.encoders.onednn import speed_up_products
from core.judgment.neural.attention_replay import ChunkPass


@pytest.mark.parametrize("shape", [(256,), (0, 256), (1, 256), (3, 7, 256), (2, 0, 256)])
@pytest.mark.parametrize("learns", [False, True])
@pytest.mark.parametrize("bias", [False, True])
def test_a_faster_layer_has_the_same_answers_and_gradients(shape, learns, bias):
    torch.manual_seed(0)
    plain = torch.nn.Linear(256, 300, bias).requires_grad_(learns)
    speed_up_products(fast := copy.deepcopy(plain))
    values = torch.randn(*shape, 2, requires_grad=True)
    found = []
    for layer in (plain, fast):
        answer = layer(values[..., 0])  # Neither this input nor the sum's gradient is contiguous.
        wanted = [values, *(layer.parameters() if learns else ())]
        found.append([answer, *torch.autograd.grad(answer.sum(), wanted)])
    torch.testing.assert_close(*found)


def test_a_pass_is_freed_without_the_garbage_collector(hierarchical):
    gc.disable()
    try:
        made = ChunkPass(hierarchical.classifier.network.encoder, [np.arange(5, 9)])
        attention = weakref.ref(made.attentions[0].output)
        del made
        assert attention() is None
    finally:
        gc.enable()
