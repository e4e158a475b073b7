"""sb3-contrib's MaskablePPO finds our masks, learns, and then plays as a policy. pip.sh runs this."""

import gymnasium
import torch
from sb3_contrib import MaskablePPO

from yahtzee_sim.sb3 import ScoreCallback, make_vec_env

RULES = {"extends": "basic", "boxes": ["sixes", "chance"]}
torch.set_num_threads(1)

MaskablePPO("MlpPolicy", gymnasium.make("YahtzeeSim-v0"), n_steps=64).learn(64)

envs = make_vec_env(64, RULES)
model = MaskablePPO("MlpPolicy", envs, n_steps=32, batch_size=256, learning_rate=2e-3, gamma=1, seed=1)
curve = ScoreCallback(every=10_000, games=1000)
model.learn(50_000, callback=curve)
means = [round(line["mean"], 1) for line in curve.history]
print("MaskablePPO's means:", means)
assert all(line["illegal"] == 0 for line in curve.history), curve.history
# With no reroll, the two boxes average 5 + 17.5, and choosing well between them adds under 2.
assert means[-1] > 26, means
