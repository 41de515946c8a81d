"""A summary as an episode: m draws of a sentence, without replacement.

Each draw earns −β·log(π_RL / π_SL), and the last also earns the summary's reward.
"""

from dataclasses import dataclass

import torch
from torch import Tensor

from core.curves import Metrics
from core.summaries.rewards import Reward
from trainers.summaries.data import Pair
from trainers.summaries.task import SummaryRun, SummaryTask


def draw(logits: Tensor, samples: int, count: int) -> Tensor:
    """A row of draws an episode. The top of the logits plus Gumbel noise is such a row."""
    noise = -torch.empty(samples, len(logits), device=logits.device).exponential_().log()
    return (logits + noise).topk(count).indices


def log_probabilities(logits: Tensor, draws: Tensor) -> Tensor:
    """Of each draw, among the sentences that were left."""
    drawn = logits[draws]
    never = logits.expand(len(draws), -1).scatter(1, draws, -torch.inf).logsumexp(1, keepdim=True)
    return drawn - torch.logaddexp(never, drawn.flip(1).logcumsumexp(1).flip(1))


def standardised(advantages: Tensor) -> Tensor:
    """Against the same document's other episodes, at the same draw."""
    centred = advantages - advantages.mean(0)
    return centred / (centred.std() + 1e-6)


@dataclass(frozen=True)
class Episodes:
    """Of one document, by episode and draw."""

    draws: Tensor
    log_pi: Tensor
    rewards: Tensor
    metrics: Metrics


class Reinforced(SummaryTask):
    def __init__(self, run: SummaryRun) -> None:
        self._supervised: list[Tensor] = []
        self._rewards: list[Reward] = []
        super().__init__(run)

    @torch.no_grad()
    def prepare(self, pair: Pair) -> bool:
        if has_a_choice := len(pair.source) > self.run.sentences:
            self._supervised.append(self.policy(pair)[0])
            self._rewards.append(self.run.reward_for(pair))
        return has_a_choice

    def policy(self, pair: Pair) -> tuple[Tensor, Tensor]:
        logits, states = self.forward(pair)
        return logits / self.run.settings.temperature, states

    @torch.no_grad()
    def play(self, index: int, logits: Tensor) -> Episodes:
        settings = self.run.settings
        draws = draw(logits, settings.samples, self.run.sentences)
        log_pi = log_probabilities(logits, draws)
        kl = log_pi - log_probabilities(self._supervised[index], draws)
        parts = self._rewards[index](draws.cpu().numpy())
        earned = torch.from_numpy(parts["reward"]).to(kl) * settings.reward_scale
        rewards = -settings.kl * kl
        # How much a document can earn at all is no credit to the policy.
        rewards[:, -1] += earned - earned.mean()
        metrics = {name: float(values.mean()) for name, values in parts.items()}
        metrics |= {"KL": kl.sum(1).mean().item(), "entropy": -log_pi.mean().item()}
        return Episodes(draws, log_pi, rewards, metrics)
