"""BERTSum's training: binary cross-entropy against the greedy oracle's sentences."""

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from core.curves import Metrics
from core.summaries.source import Picks
from trainers.summaries.data import Pair
from trainers.summaries.task import SummaryRun, SummaryTask


def extract_loss(logits: Tensor, picks: Picks) -> Tensor:
    labels = torch.zeros_like(logits)
    labels[picks] = 1
    return binary_cross_entropy_with_logits(logits, labels)


class Supervised(SummaryTask):
    uses_dropout = True

    def __init__(self, run: SummaryRun) -> None:
        self._oracles: list[Picks] = []
        super().__init__(run)

    def prepare(self, pair: Pair) -> bool:
        self._oracles.append(pair.rouge.oracle(self.run.sentences))
        return True

    def loss(self, index: int) -> tuple[Tensor, Metrics]:
        return extract_loss(self.forward(self.pairs[index])[0], self._oracles[index]), {}
