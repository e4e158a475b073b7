"""Learns WITH THE SOLVER'S HELP: it plays, and the solver labels every position that it meets. Needs PyTorch."""

import sys

import gymnasium
import torch

import yahtzee_sim
from network import Network, staggered_start

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 6000
torch.manual_seed(1)
torch.set_num_threads(1)
envs = gymnasium.make_vec("YahtzeeSim-v0", num_envs=1024)
solver = yahtzee_sim.Solver()
network = Network(width=192, action_scale=10)
optimizer = torch.optim.Adam(network.parameters())
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 5e-3, total_steps=STEPS, pct_start=0.05)

obs, info = staggered_start(envs)
for step in range(STEPS):
    labels = torch.from_numpy(solver.action_values(obs))
    labels[:, 31] = -torch.inf
    values = network.values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"] == 1))
    loss = torch.nn.functional.cross_entropy(values, labels.softmax(1))
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    schedule.step()
    if step % 1000 == 0:
        regret = labels.amax(1) - labels.gather(1, values.argmax(1, keepdim=True))[:, 0]
        print(f"step {step}: it loses {regret.mean():.3f} points a move", flush=True)
    obs, _, _, _, info = envs.step(torch.multinomial(values.softmax(1), 1)[:, 0])

review = yahtzee_sim.evaluate(network, games=20_000, review=True)["agents"][0]["review"]
print(f"With the solver's help: {review['mean']:.1f} points, where perfect play has {review['optimalMean']:.1f}.")
