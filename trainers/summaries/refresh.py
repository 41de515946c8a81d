"""REFRESH's rule (Narayan et al. 2018): REINFORCE over the best extracts, found beforehand."""

import numpy as np
import torch
from torch import Tensor

from core.curves import Metrics
from core.summaries.source import Numbers, Picks
from trainers.summaries.data import Pair
from trainers.summaries.supervised import extract_loss
from trainers.summaries.task import SummaryRun, SummaryTask

# Extracts are of the best single sentences: m, and this many more.
_SPARE_SENTENCES = 7
_TRIED, _KEPT = 300, 15


class Refresh(SummaryTask):
    def __init__(self, run: SummaryRun) -> None:
        self._best: list[tuple[Picks, Numbers]] = []
        super().__init__(run)

    def prepare(self, pair: Pair) -> bool:
        count, alone = self.run.sentences, pair.rouge(np.arange(len(pair.source))[:, None]).mean(1)
        if len(alone) <= count:
            return False
        pool = np.tile(np.argsort(-alone)[: count + _SPARE_SENTENCES], (_TRIED, 1))
        extracts = np.random.default_rng(0).permuted(pool, axis=1)[:, :count]
        extracts = np.unique(np.sort(extracts), axis=0)
        rewards = pair.rouge(extracts).mean(1)
        kept = np.argsort(-rewards)[:_KEPT]
        self._best.append((extracts[kept], rewards[kept]))
        return True

    def loss(self, index: int) -> tuple[Tensor, Metrics]:
        extracts, rewards = self._best[index]
        drawn = int(torch.randint(len(extracts), ()))
        loss = extract_loss(self.forward(self.pairs[index])[0], extracts[drawn])
        return float(rewards[drawn]) * loss, {"reward": float(rewards[drawn])}
