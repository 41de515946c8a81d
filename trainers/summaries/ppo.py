"""Proximal policy optimisation (Schulman et al. 2017), with a value baseline and GAE."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from core.progress import Figures
from core.summaries.network import WIDTH
from trainers.summaries.course import SummaryRun
from trainers.summaries.episodes import Episodes, Reinforced, log_probabilities, standardised

_LAMBDA = 0.95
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


@dataclass(frozen=True)
class _Rollout:
    episodes: Episodes
    advantages: Tensor
    returns: Tensor


class Ppo(Reinforced):
    def __init__(self, run: SummaryRun) -> None:
        super().__init__(run)
        self.network.critic = self._critic = Critic().to(run.policy.selector.score.weight.device)
        self.passes, self._rollouts = run.settings.passes, dict[int, _Rollout]()

    def loss(self, index: int, turn: int) -> tuple[Tensor, Figures]:
        logits, states = self.policy(self.pairs[index])
        if turn == 0:
            self._rollouts[index] = self._roll_out(index, logits, states)
        rollout = self._rollouts.pop(index) if turn == self.passes - 1 else self._rollouts[index]
        episodes, advantages, clip = rollout.episodes, rollout.advantages, self.run.settings.clip

        ratio = (log_probabilities(logits, episodes.draws) - episodes.log_pi).exp()
        gain = torch.minimum(ratio * advantages, ratio.clamp(1 - clip, 1 + clip) * advantages)
        error = (self._critic(states.detach(), episodes.draws) - rollout.returns).square()
        clipped = ((ratio - 1).abs() > clip).float().mean().item()
        loss = _VALUE_WEIGHT * error.mean() - gain.mean()
        return loss, episodes.figures | {"clip fraction": clipped}

    @torch.no_grad()
    def _roll_out(self, index: int, logits: Tensor, states: Tensor) -> _Rollout:
        episodes = self.play(index, logits)
        values = self._critic(states, episodes.draws)
        advantages = episodes.rewards - values
        advantages[:, :-1] += values[:, 1:]
        for place in reversed(range(advantages.shape[1] - 1)):
            advantages[:, place] += _LAMBDA * advantages[:, place + 1]
        return _Rollout(episodes, standardised(advantages), advantages + values)
