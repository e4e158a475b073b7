"""Trains a small network to copy the solver, in half a minute, with numpy alone. Plenty to improve!"""

import gymnasium
import numpy as np
from numpy.typing import NDArray

import yahtzee_sim

RULES = "official"
STEPS, GAMES, HIDDEN, RATE = 3000, 512, 128, 0.3
Floats = NDArray[np.float32]

envs = gymnasium.make_vec("YahtzeeSim-v0", num_envs=GAMES, rules=RULES)
solver = yahtzee_sim.Solver(RULES)
obs, info = envs.reset(seed=1)
random = np.random.default_rng(1)
first = random.standard_normal((obs.shape[1], HIDDEN), np.float32) * np.float32(0.2)
second = np.zeros((HIDDEN, info["action_mask"].shape[1]), np.float32)


def softmax(scores: Floats) -> Floats:
    weights: Floats = np.exp(scores - scores.max(1, keepdims=True))
    weights /= weights.sum(1, keepdims=True)
    return weights


def network(obs: Floats, mask: NDArray[np.bool_]) -> tuple[Floats, Floats]:
    hidden = np.maximum(obs @ first, 0)
    return hidden, softmax(np.where(mask, hidden @ second, -np.inf))


def policy(obs: Floats, mask: NDArray[np.bool_]) -> NDArray[np.intp]:
    # Actions 0 to 31 keep the dice whose bits are set, and 32 + i scores box i.
    actions: NDArray[np.intp] = network(obs, mask)[1].argmax(1)
    return actions


for step in range(STEPS):
    hidden, chances = network(obs, info["action_mask"] == 1)
    values = solver.action_values(obs)  # The points to come after each action, under perfect play.
    error = (chances - softmax(values)) * np.float32(RATE / GAMES)
    first -= obs.T @ (error @ second.T * (hidden > 0))
    second -= hidden.T @ error
    actions = chances.argmax(1)
    if step % 500 == 0:
        print(f"step {step}: it loses {(values.max(1) - values[np.arange(GAMES), actions]).mean():.2f} points a move")
    obs, rewards, terminated, truncated, info = envs.step(actions)

result = yahtzee_sim.evaluate(policy, games=20_000, rules=RULES, review=True, out="results/trained", force=True)
review = result["agents"][0]["review"]
print(f"It averages {review['mean']:.1f}, and perfect play {review['optimalMean']:.1f}.")
print(f"{review['leaks'][0]['text']} See results/trained/report.html.")
