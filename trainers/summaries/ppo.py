"""Proximal policy optimisation (Schulman et al. 2017), with a value baseline and GAE.

A step samples summaries of each document, estimates each draw's advantage, and then updates the
policy and the critic several times on those same summaries. episodes.py defines an episode.
"""

from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor, nn

from core.curves import Metrics
from core.summaries.network import WIDTH
from trainers.summaries.episodes import Reinforced, log_probabilities, standardised
from trainers.summaries.task import SummaryRun

_GAE_LAMBDA = 0.95
_VALUE_WEIGHT = 0.5


class Critic(nn.Module):
    """What an episode will still earn, from its document and the sentences drawn so far."""

    def __init__(self) -> None:
        super().__init__()
        hidden, value = nn.Linear(WIDTH + 1, 64), nn.Linear(64, 1)
        nn.init.zeros_(value.weight)
        self.layers = nn.Sequential(hidden, nn.Tanh(), value)

    def forward(self, states: Tensor, draws: Tensor) -> Tensor:
        count, drawn = draws.shape[1], (states - states.mean(0))[draws]
        so_far = (drawn.cumsum(1) - drawn) / count
        elapsed = (torch.arange(count).to(states) / count).expand(len(draws), -1)[..., None]
        values: Tensor = self.layers(torch.cat([so_far, elapsed], 2))[..., 0]
        return values


class Ppo(Reinforced):
    def __init__(self, run: SummaryRun) -> None:
        super().__init__(run)
        self.network.critic = self._critic = Critic().to(run.policy.selector.score.weight.device)

    def optimise(self, chosen: Sequence[int], update: Callable[[], None]) -> Iterator[Metrics]:
        rollouts = []
        with torch.no_grad():
            for index in chosen:
                logits, states = self.policy(self.pairs[index])
                episodes = self.play(index, logits)
                values = self._critic(states, episodes.draws)
                # Generalised advantage estimation, without a discount.
                advantages = episodes.rewards - values
                advantages[:, :-1] += values[:, 1:]
                for place in reversed(range(advantages.shape[1] - 1)):
                    advantages[:, place] += _GAE_LAMBDA * advantages[:, place + 1]
                rollouts.append((index, episodes, standardised(advantages), advantages + values))

        clip = self.run.settings.clip
        for _ in range(self.run.settings.passes):
            for index, episodes, advantages, returns in rollouts:
                logits, states = self.policy(self.pairs[index])
                ratio = (log_probabilities(logits, episodes.draws) - episodes.log_pi).exp()
                clipped = ratio.clamp(1 - clip, 1 + clip)
                policy_loss = -torch.minimum(ratio * advantages, clipped * advantages).mean()
                value_loss = (
                    (self._critic(states.detach(), episodes.draws) - returns).square().mean()
                )
                loss = policy_loss + _VALUE_WEIGHT * value_loss
                (loss / len(chosen)).backward()
                yield (
                    {"loss": loss.item()}
                    | episodes.metrics
                    | {
                        "policy loss": policy_loss.item(),
                        "value loss": value_loss.item(),
                        "clip fraction": (ratio != clipped).float().mean().item(),
                    }
                )
            update()
