"""The network that both examples train, for the official card. It values each action, in points to come."""

import itertools
from typing import Any

import torch
from gymnasium.vector import VectorEnv
from torch import Tensor, nn

COUNTS, ROLLS_LEFT, OPEN, PAYS, UPPER = slice(30, 36), slice(36, 39), slice(39, 52), slice(52, 65), slice(65, 67)
KEEPS = [counts for counts in itertools.product(range(6), repeat=6) if sum(counts) <= 4]
KEEP_NUMBER = torch.zeros(6**6, dtype=torch.long)
KEEP_NUMBER[torch.tensor(KEEPS) @ 6 ** torch.arange(6)] = torch.arange(len(KEEPS))
# Keeping all five dice is never better than the best other move, so action 31 is left out.
KEPT_DICE = (torch.arange(32) >> torch.arange(5)[:, None] & 1).float()
USEFUL = torch.arange(45) != 31
RULED_OUT = -1e4


def outputs_for(obs: Tensor) -> Tensor:
    """Which output speaks for each action. Actions that leave the same dice, or the same card, share one."""
    dice = obs[:, :30].view(-1, 5, 6) @ 6.0 ** torch.arange(6)
    keeps = KEEP_NUMBER[(dice @ KEPT_DICE).long()] + len(KEEPS) * obs[:, ROLLS_LEFT][:, 2:].long()
    counts = (obs[:, COUNTS] * 5).round().long()
    lower = (obs[:, PAYS][:, 6:] > 0).long() + 2 * (counts.amax(1, keepdim=True) == 5)
    return torch.cat([keeps, 2 * len(KEEPS) + 6 * torch.arange(13) + torch.cat([counts, lower], 1)], 1)


def staggered_start(envs: VectorEnv[Any, Any, Any]) -> tuple[Any, dict[str, Any]]:
    """Plays at random until the games are out of step. In step, each batch would teach of just one turn."""
    obs, info = envs.reset(seed=1)
    for _ in range(1500):
        obs, _, _, _, info = envs.step(torch.multinomial(torch.from_numpy(info["action_mask"]).float(), 1)[:, 0])
    return obs, info


class Network(nn.Module):
    """It sees only the card. The dice choose among its outputs, so what it learns of one roll serves many."""

    def __init__(self, width: int, action_scale: float) -> None:
        """A large `action_scale` learns exact labels sooner. A small one averages out the noise in rewards."""
        super().__init__()
        self.action_scale = action_scale
        self.body = nn.Sequential(nn.Linear(13 + 2 + 16, width), nn.SiLU(), nn.Linear(width, width), nn.SiLU())
        self.card = nn.Linear(width, 1)
        self.actions = nn.Linear(width, 2 * len(KEEPS) + 6 * 13)

    def values(self, obs: Tensor, mask: Tensor) -> Tensor:
        upper_steps = (16 * obs[:, UPPER][:, :1] - torch.arange(16)).clamp(0, 1)
        hidden = self.body(torch.cat([obs[:, OPEN], obs[:, UPPER], upper_steps], 1) * 2 - 1)
        values: Tensor = 50 * self.card(hidden) + self.action_scale * self.actions(hidden).gather(1, outputs_for(obs))
        values = values + nn.functional.pad(50 * obs[:, PAYS], (32, 0))
        return values.masked_fill(~(mask & USEFUL), RULED_OUT)

    def forward(self, obs: Tensor, mask: Tensor) -> Tensor:
        return self.values(obs, mask).argmax(1)
