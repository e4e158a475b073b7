"""Learns FROM REWARDS ALONE, by Q-learning. It never asks the solver, nor knows the odds of the dice. Needs PyTorch."""

import sys

import gymnasium
import torch

import yahtzee_sim
from network import OPEN, RULED_OUT, Network, staggered_start

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 12_000
torch.manual_seed(1)
torch.set_num_threads(1)
envs = gymnasium.make_vec("YahtzeeSim-v0", num_envs=1024)
network = Network(width=96, action_scale=1)
optimizer = torch.optim.Adam(network.parameters())
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 1e-3, total_steps=STEPS, pct_start=0.05)

obs, info = staggered_start(envs)
playing = torch.from_numpy(obs[:, OPEN].any(1))
for step in range(STEPS):
    values = network.values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1))
    # It mostly tries moves that look good, but now and then any move, or one that it misjudges would stay so.
    actions = torch.multinomial((values / 2).softmax(1) + 0.01 * (values > RULED_OUT), 1)
    obs, rewards, ended, _, info = envs.step(actions[:, 0])
    with torch.no_grad():
        to_come = network.values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1)).amax(1)
        targets = torch.from_numpy(rewards) + to_come * torch.from_numpy(~ended)
    # The step after a game's end only starts the next game, and teaches nothing.
    loss = ((values.gather(1, actions)[:, 0] - targets) ** 2 * playing).mean()
    playing = torch.from_numpy(~ended)
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    schedule.step()
    if step % 2500 == 0:
        print(f"step {step}: {yahtzee_sim.evaluate(network, games=1000)['agents'][0]['mean']:.1f} points", flush=True)

print(f"From rewards alone: {yahtzee_sim.evaluate(network, games=20_000)['agents'][0]['mean']:.1f} points.")
