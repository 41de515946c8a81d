"""Natural fine-tuning: cross-entropy on the cases as they are (the paper's Equation 2)."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from core.judgment.network import Network
from trainers.loop import Example
from trainers.settings import TrainingSettings


def natural_loss(network: Network, batch: Sequence[Example], settings: TrainingSettings) -> Tensor:
    cases = [example.chunks[: settings.max_chunks] for example in batch]
    chunks = [chunk for case in cases for chunk in case]
    # The head learns from every chunk; the encoder, where the time goes, from a few of each case.
    is_tuned = torch.cat(
        [torch.cat([torch.zeros(1), 1 + torch.randperm(len(case) - 1)]) for case in cases]
    ).lt(settings.tuned_chunks)
    tuned, others = is_tuned.nonzero()[:, 0].tolist(), (~is_tuned).nonzero()[:, 0].tolist()

    vectors = torch.empty(
        len(chunks), network.encoder.width, device=network.encoder.backbone.device
    )
    with torch.no_grad():
        vectors[others] = network.encoder([chunks[index] for index in others])
    vectors[tuned] = network.encoder([chunks[index] for index in tuned])

    logits = network.head(vectors.split([len(case) for case in cases]))
    labels = torch.tensor([example.label for example in batch], device=logits.device)
    return cross_entropy(logits, labels)
