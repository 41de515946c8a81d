"""REINFORCE (Williams 1992), with the document's other episodes for a baseline."""

from torch import Tensor

from core.curves import Metrics
from trainers.summaries.episodes import Reinforced, log_probabilities, standardised


class Reinforce(Reinforced):
    def loss(self, index: int) -> tuple[Tensor, Metrics]:
        logits, _ = self.policy(self.pairs[index])
        episodes = self.play(index, logits)
        returns = episodes.rewards.flip(1).cumsum(1).flip(1)
        loss = -(standardised(returns) * log_probabilities(logits, episodes.draws)).mean()
        return loss, episodes.metrics
