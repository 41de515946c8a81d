"""What the methods of training a summarizer share: the documents, and the score on dev."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor

from core.curves import Metrics
from core.encoders.tunable import Tunable
from core.progress import Progress
from core.summaries.encoder import FrozenEncoder
from core.summaries.network import SummaryNetwork
from core.summaries.rewards import Reward
from trainers.loop import TrainingTask
from trainers.summaries.data import Pair, Pairs
from trainers.summaries.settings import SummarySettings


@dataclass(frozen=True)
class SummaryRun:
    policy: SummaryNetwork
    pairs: Pairs
    settings: SummarySettings
    sentences: int
    reward_for: Callable[[Pair], Reward]
    progress: Progress


class SummaryTask(TrainingTask):
    dev_measure = "mean ROUGE on dev"
    uses_dropout = False

    def __init__(self, run: SummaryRun) -> None:
        """Called while the policy is still the model that training starts from."""
        self.run, self.network = run, Tunable()
        self.network.policy = run.policy.eval()
        self._chunks, self.pairs = {}, list[Pair]()
        every = [*run.pairs.train, *run.pairs.dev]
        for done, pair in enumerate(every):
            run.progress("Reading the documents", done, len(every))
            chunks = self._chunks[id(pair)] = run.policy.chunks(pair.source.normal_lines)
            if isinstance(run.policy.encoder, FrozenEncoder):
                run.policy.encoder.vectors(chunks)
            if done < len(run.pairs.train) and self.prepare(pair):
                self.pairs.append(pair)
        self.cases = len(self.pairs)

    def prepare(self, pair: Pair) -> bool:
        """Work out whatever stays the same, and say whether there is anything to learn from it."""
        raise NotImplementedError

    def loss(self, index: int) -> tuple[Tensor, Metrics]:
        """One document's loss, with the metrics to log."""
        raise NotImplementedError

    def forward(self, pair: Pair) -> tuple[Tensor, Tensor]:
        found: tuple[Tensor, Tensor] = self.run.policy(pair.source, self._chunks[id(pair)])
        return found

    def train_step(self, chosen: Sequence[int], step: int, update: Callable[[], None]) -> Metrics:
        torch.manual_seed(hash((self.run.settings.seed, step)) % 2**63)
        self.network.eval()
        self.run.policy.selector.train(self.uses_dropout)
        if lstm := self.run.policy.selector.lstm:
            lstm.train()  # It has no dropout, and cuDNN gives gradients only in this mode.
        logged = list(self.optimise(chosen, update))
        return {name: float(np.mean([own[name] for own in logged])) for name in logged[0]}

    def optimise(self, chosen: Sequence[int], update: Callable[[], None]) -> Iterator[Metrics]:
        """One update from these documents. It yields the metrics of each."""
        for index in chosen:
            loss, metrics = self.loss(index)
            (loss / len(chosen)).backward()
            yield {"loss": loss.item()} | metrics
        update()

    @torch.no_grad()
    def validate(self) -> tuple[float, Tensor]:
        self.network.eval()
        dev, found = self.run.pairs.dev, []
        for done, pair in enumerate(dev):
            self.run.progress("Scoring development documents", done, len(dev))
            picks = pair.source.best(self.forward(pair)[0].cpu().numpy(), self.run.sentences)
            found.append([pair.rouge(picks[None]).mean(), pair.source.lengths[picks].sum()])
        return float(np.mean(found, 0)[0]), torch.tensor(found)
