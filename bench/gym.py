"""The speed of the Python package. Each figure is the best of several runs, and counts Python's side too."""

import time

import gymnasium
import numpy as np

import yahtzee_sim


def row(what, count, work, runs=5):
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    print(f"  {what:52}{count / min(seconds):,.0f} a second", flush=True)


def policy(obs, mask):
    """Uses every roll, then takes the first legal box."""
    return np.where(mask[:, 0], 24, mask.argmax(1))


def play(envs, steps):
    obs, info = envs.reset(seed=7)
    for _ in range(steps):
        obs, _, _, _, info = envs.step(policy(obs, info["action_mask"].view(bool)))


def play_one(env, steps):
    _, info = env.reset(seed=7)
    for _ in range(steps):
        _, _, ended, _, info = env.step(int(info["action_mask"].argmax()))
        if ended:
            _, info = env.reset()


envs, env = gymnasium.make_vec("YahtzeeSim-v0", num_envs=4096), gymnasium.make("YahtzeeSim-v0")
row("steps, 4,096 environments", 400 * 4096, lambda: play(envs, 400))
row("steps, one environment", 20_000, lambda: play_one(env, 20_000))
row("evaluate, 100,000 games, start-up included", 100_000, lambda: yahtzee_sim.evaluate(policy), 3)
row("  with review=True", 100_000, lambda: yahtzee_sim.evaluate(policy, review=True), 2)

solver, random = yahtzee_sim.Solver(), np.random.default_rng(7)
seen = [envs.reset(seed=7)[0]]
for _ in range(79):
    values = solver.action_values(seen[-1])
    seen.append(envs.step((values + random.gumbel(size=values.shape)).argmax(1))[0])
row("action_values, 4,096 positions a call", 80 * 4096, lambda: [solver.action_values(obs) for obs in seen], 3)
