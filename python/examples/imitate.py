"""Learns WITH THE SOLVER'S HELP: it plays, and the solver labels every position that it meets. Needs PyTorch.

Usage: python imitate.py [STEPS] [RULES]
"""

import sys

import torch

import yahtzee_sim
from from_rewards import Network

STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 6000
RULES = sys.argv[2] if len(sys.argv) > 2 else "official"
torch.manual_seed(1)
torch.set_num_threads(1)
torch.set_flush_denormal(True)
envs = yahtzee_sim.YahtzeeVectorEnv(1024, RULES, staggered=True, autoreset_mode="SameStep")
solver = yahtzee_sim.Solver(RULES)
network = Network(envs)
optimizer = torch.optim.Adam(network.parameters())
schedule = torch.optim.lr_scheduler.OneCycleLR(optimizer, 2e-3, total_steps=STEPS, pct_start=0.05)

obs, info = envs.reset(seed=1)
for step in range(STEPS):
    labels = torch.from_numpy(solver.action_values(obs))
    # The network never keeps all the dice.
    labels[:, network.first_box - 1] = -torch.inf
    values = network.action_values(torch.from_numpy(obs), torch.from_numpy(info["action_mask"]))
    loss = torch.nn.functional.cross_entropy(values, labels.softmax(1))
    optimizer.zero_grad()
    loss.backward()  # type: ignore[no-untyped-call]
    optimizer.step()
    schedule.step()
    if step % 1000 == 0:
        regret = labels.amax(1) - labels.gather(1, values.argmax(1, keepdim=True))[:, 0]
        print(f"step {step}: it loses {regret.mean():.3f} points a move", flush=True)
    obs, *_, info = envs.step(torch.multinomial(values.softmax(1), 1)[:, 0])

review = yahtzee_sim.evaluate(network, games=20_000, rules=RULES, review=True)["agents"][0]["review"]
print(f"With the solver's help: {review['mean']:.1f} points, where perfect play has {review['optimalMean']:.1f}.")
