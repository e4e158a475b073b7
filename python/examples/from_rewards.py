"""Learns FROM REWARDS ALONE, by Q-learning. It never asks the solver, nor knows the odds of the dice. Needs PyTorch.

Usage: python from_rewards.py [STEPS] [RULES]
"""

import sys

import torch

import yahtzee_sim
from network import RULED_OUT, Network

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 12_000
RULES = sys.argv[2] if len(sys.argv) > 2 else "official"
torch.manual_seed(1)
torch.set_num_threads(1)
envs = yahtzee_sim.YahtzeeVectorEnv(1024, RULES, staggered=True, autoreset_mode="SameStep")
network = Network(envs, width=96, action_scale=1)
optimizer = torch.optim.Adam(network.parameters())
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-3, total_steps=STEPS, pct_start=0.05)


def mean_of(games: int) -> float:
    return float(yahtzee_sim.evaluate(network, games=games, rules=RULES)["agents"][0]["mean"])


obs, info = envs.reset(seed=1)
for step in range(STEPS):
    values = network.values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1))
    # It mostly tries moves that look good, but now and then any move, or one that it misjudges would stay so.
    actions = torch.multinomial((values / 2).softmax(1) + 0.01 * (values > RULED_OUT), 1)
    obs, rewards, ended, _, info = envs.step(actions[:, 0])
    with torch.no_grad():
        to_come = network.values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1)).amax(1)
        targets = torch.from_numpy(rewards) + to_come * torch.from_numpy(~ended)
    loss = ((values.gather(1, actions)[:, 0] - targets) ** 2).mean()
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    schedule.step()
    if step % 2500 == 0:
        print(f"step {step}: {mean_of(1000):.1f} points", flush=True)

print(f"From rewards alone: {mean_of(20_000):.1f} points.")
