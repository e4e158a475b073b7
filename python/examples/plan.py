"""Learns what a card is worth BY PLANNING, in under half a minute. It never asks the solver. Needs PyTorch.

The planner knows the odds of the dice, so this is no match on equal terms with learners that do not.

Usage: python plan.py [STEPS] [RULES]
"""

import sys
import time

import numpy as np
import torch
from torch import Tensor, nn

import yahtzee_sim
from from_rewards import faces_of

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 1400
RULES = sys.argv[2] if len(sys.argv) > 2 else "official"
GAMES, WIDTH, BATCH, UPDATES, MEMORY, CURIOSITY, RATE = 256, 64, 256, 4, 4096, 0.07, 0.015
torch.manual_seed(1)
torch.set_num_threads(1)
random = np.random.default_rng(1)
envs = yahtzee_sim.YahtzeeVectorEnv(GAMES, RULES, staggered=True, autoreset_mode="SameStep")
planner = yahtzee_sim.Planner(RULES)
BOXES, FACES = len(envs.boxes), np.array(faces_of(envs.boxes))
FIRST_ROLL = envs.layout["rolls_left"].start + envs.rules["rolls"] - 1
INPUTS = BOXES + 5
layers = nn.Sequential(nn.Linear(INPUTS, WIDTH), nn.SiLU(), nn.Linear(WIDTH, WIDTH), nn.SiLU(), nn.Linear(WIDTH, BOXES))


def features(cards: yahtzee_sim.Cards) -> Tensor:
    """The open boxes, and how far off the upper bonus is: in all, and beyond three of each open face."""
    needed, faces = cards.upper_needed[:, None], (cards.open @ FACES)[:, None]
    in_reach = (needed > 0) & (needed <= 5 * faces)
    bonus = [in_reach * (needed / 21 - 1), in_reach * (needed - 3 * faces) / 6, in_reach, needed == 0]
    columns = [cards.open * 2 - 1, *bonus, cards.yahtzee_scored[:, None]]
    return torch.from_numpy(np.concatenate(columns, 1, dtype=np.float32))


def points_to_come(inputs: Tensor) -> Tensor:
    """Each open box has an output, which starts near an ordinary turn's points."""
    points: Tensor = ((17 + 5 * layers(inputs)) * (inputs[:, :BOXES] > 0)).sum(1)
    return points


@torch.no_grad()
def value(cards: yahtzee_sim.Cards) -> Tensor:
    return points_to_come(features(cards))


optimizer = torch.optim.Adam(layers.parameters(), betas=(0.9, 0.99), fused=True)
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, RATE, total_steps=STEPS, pct_start=0.05)
seen, targets = torch.empty(0, INPUTS), torch.empty(0)
began = time.perf_counter()

obs, info = envs.reset(seed=1)
for _step in range(STEPS):
    # A card is worth what its next turn brings, if that is planned against what we believe of the cards after it.
    cards = planner.cards(obs[obs[:, FIRST_ROLL] == 1])
    seen = torch.cat([features(cards), seen])[:MEMORY]
    targets = torch.cat([torch.from_numpy(planner.backup(cards, value)), targets])[:MEMORY]
    for rows in torch.randint(len(seen), (UPDATES, BATCH)):
        optimizer.zero_grad()
        nn.functional.mse_loss(points_to_come(seen[rows]), targets[rows]).backward()  # type: ignore[no-untyped-call]
        optimizer.step()
    schedule.step()
    # Now and then it takes any box, or a card that it misjudges would stay so.
    values = planner.action_values(obs, value)
    curious = (random.random(GAMES) < CURIOSITY) & (info["action_mask"][:, 0] == 0)
    values[curious] = info["action_mask"][curious] * (1 + random.random(values[curious].shape))
    obs, *_, info = envs.step(values.argmax(1))

seconds = time.perf_counter() - began
mean = yahtzee_sim.exact(value, RULES)["agents"][0]["mean"]
print(f"By planning: an exact mean of {mean:.2f}, after {seconds:.0f} s of training.")
