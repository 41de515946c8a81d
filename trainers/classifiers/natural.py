"""Natural fine-tuning: cross-entropy on the cases as they are (the paper's Equation 2)."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, pad

from trainers.classifiers.method import Run, TrainingExample, TrainingMethod


class Natural(TrainingMethod):
    def loss(self, run: Run, batch: Sequence[TrainingExample], epoch: int) -> Tensor:
        return Encoded(run, batch).loss()


class Encoded:
    """A batch's chunk vectors. The head learns from all; the encoder, where the time goes, from
    the `tuned` few of each case."""

    def __init__(self, run: Run, batch: Sequence[TrainingExample]) -> None:
        self._head, encoder = run.network.head, run.network.encoder
        self.cases = len(batch)
        self._counts = [len(example.chunks) for example in batch]
        self.chunks = [chunk for example in batch for chunk in example.chunks]
        ranks = [torch.cat([torch.zeros(1), 1 + torch.randperm(n - 1)]) for n in self._counts]
        is_tuned = torch.cat(ranks) < run.settings.tuned_chunks
        self.tuned: list[int] = is_tuned.nonzero()[:, 0].tolist()
        others = (~is_tuned).nonzero()[:, 0].tolist()

        self.vectors = torch.empty(len(self.chunks), encoder.width, device=encoder.backbone.device)
        with torch.no_grad():
            self.vectors[others] = encoder([self.chunks[index] for index in others])
        self.vectors[self.tuned] = encoder([self.chunks[index] for index in self.tuned])
        truth = torch.tensor([example.label for example in batch], device=self.vectors.device)
        self.labels, self._has_questions = truth.flatten(), truth.ndim == 2

    def logits(self, vectors: Tensor | None = None) -> Tensor:
        """From its own vectors, or from others in their place. Each question of a multi-label
        model gets a row of its own, with two classes."""
        cases = (self.vectors if vectors is None else vectors).split(self._counts)
        logits: Tensor = self._head(cases).float()
        return pad(logits.reshape(-1, 1), (1, 0)) if self._has_questions else logits

    def loss(self, vectors: Tensor | None = None) -> Tensor:
        return cross_entropy(self.logits(vectors), self.labels, reduction="sum")
