"""The network that imitate.py and from_rewards.py train, for any card. It values each action, in points to come."""

import itertools

import torch
from torch import Tensor, nn

from yahtzee_sim import YahtzeeVectorEnv

UPPER_BOXES = ["ones", "twos", "threes", "fours", "fives", "sixes"]
KEEPS = [counts for counts in itertools.product(range(6), repeat=6) if sum(counts) <= 4]
KEEP_NUMBER = torch.zeros(6**6, dtype=torch.long)
KEEP_NUMBER[torch.tensor(KEEPS) @ 6 ** torch.arange(6)] = torch.arange(len(KEEPS))
KEPT_DICE = (torch.arange(32) >> torch.arange(5)[:, None] & 1).float()
RULED_OUT = -1e4


def faces_of(boxes: list[str]) -> list[int]:
    """The face that each box counts, or 0 for a lower box."""
    return [UPPER_BOXES.index(box) + 1 if box in UPPER_BOXES else 0 for box in boxes]


class Network(nn.Module):
    """It sees only the card. The dice choose among its outputs, so what it learns of one roll serves many."""

    def __init__(self, envs: YahtzeeVectorEnv, width: int, action_scale: float) -> None:
        """A large `action_scale` learns exact labels sooner. A small one averages out the noise in rewards."""
        super().__init__()
        boxes = len(envs.boxes)
        self.layout, self.faces, self.action_scale = envs.layout, torch.tensor(faces_of(envs.boxes)), action_scale
        # Keeping all five dice is never better than the best other move, so action 31 is left out.
        self.useful = torch.arange(32 + boxes) != 31
        self.body = nn.Sequential(nn.Linear(boxes + 2 + 16, width), nn.SiLU(), nn.Linear(width, width), nn.SiLU())
        self.card = nn.Linear(width, 1)
        self.actions = nn.Linear(width, 2 * len(KEEPS) + 6 * boxes)

    def outputs_for(self, parts: dict[str, Tensor]) -> Tensor:
        """Which output speaks for each action. Actions that leave the same dice, or the same card, share one."""
        dice = parts["dice"].view(-1, 5, 6) @ 6.0 ** torch.arange(6)
        keeps = KEEP_NUMBER[(dice @ KEPT_DICE).long()] + len(KEEPS) * parts["rolls_left"][:, 2:].long()
        counts = (parts["counts"] * 5).round().long()
        lower = (parts["pays"] > 0).long() + 2 * (counts.amax(1, keepdim=True) == 5)
        ways = torch.where(self.faces > 0, counts[:, self.faces - 1], lower)
        return torch.cat([keeps, 2 * len(KEEPS) + 6 * torch.arange(len(self.faces)) + ways], 1)

    def values(self, obs: Tensor, mask: Tensor) -> Tensor:
        parts = {name: obs[:, part] for name, part in self.layout.items()}
        upper_steps = (16 * parts["upper_total"] - torch.arange(16)).clamp(0, 1)
        card = torch.cat([parts["open"], parts["upper_total"], parts["yahtzee_scored"], upper_steps], 1)
        hidden = self.body(card * 2 - 1)
        own = self.actions(hidden).gather(1, self.outputs_for(parts))
        values: Tensor = 50 * self.card(hidden) + self.action_scale * own
        values = values + nn.functional.pad(50 * parts["pays"], (32, 0))
        return values.masked_fill(~(mask & self.useful), RULED_OUT)

    def forward(self, obs: Tensor, mask: Tensor) -> Tensor:
        return self.values(obs, mask).argmax(1)
