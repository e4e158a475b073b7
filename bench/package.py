"""The speed of the Python package. Each figure is the best of several runs, and counts Python's side too."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import gymnasium
import numpy as np
from bots.served import policy

import yahtzee_sim

ROOT = Path(__file__).parents[1]


def row(what, count, work, runs=5):
    seconds = []
    for _ in range(runs):
        began = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - began)
    print(f"  {what:52}{count / min(seconds):,.0f} a second", flush=True)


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


def play_sb3(envs, steps):
    obs = envs.reset()
    for _ in range(steps):
        obs, *_ = envs.step(policy(obs, envs.action_masks()))


def by_boxes(cards):
    return 17 * cards.open.sum(1)


def bench(bot, games):
    with tempfile.TemporaryDirectory() as out:
        options = ["--agent", ROOT / "bench/bots" / bot, "--games", str(games), "--out", out]
        subprocess.run(["node", ROOT / "dist/cli/main.js", "bench", *options], check=True, capture_output=True)


envs, env = gymnasium.make_vec("YahtzeeSim-v0", num_envs=4096), gymnasium.make("YahtzeeSim-v0")
row("steps, 4,096 environments", 400 * 4096, lambda: play(envs, 400))
row("steps, one environment", 20_000, lambda: play_one(env, 20_000))
start = {"obs": env.reset(seed=7)[0]}
row("resets of one from an observation", 2000, lambda: [env.reset(options=start) for _ in range(2000)])
row("evaluate, 100,000 games, start-up included", 100_000, lambda: yahtzee_sim.evaluate(policy), 3)
row("  with review=True", 100_000, lambda: yahtzee_sim.evaluate(policy, review=True), 2)

solver, random = yahtzee_sim.Solver(), np.random.default_rng(7)
seen = [envs.reset(seed=7)[0]]
for _ in range(79):
    values = solver.action_values(seen[-1])
    seen.append(envs.step((values + random.gumbel(size=values.shape)).argmax(1))[0])
row("action_values, 4,096 positions a call", 80 * 4096, lambda: [solver.action_values(obs) for obs in seen], 3)

planner = yahtzee_sim.Planner()
row("Planner.action_values, the same", 80 * 4096, lambda: [planner.action_values(obs, by_boxes) for obs in seen], 3)
row("steps through sb3.make_vec_env(4096)", 400 * 4096, lambda: play_sb3(yahtzee_sim.sb3.make_vec_env(4096), 400), 3)
row("bench of a served policy, 200,000 games, from cold", 200_000, lambda: bench("served.py", 200_000), 3)
row("bench of a JSON bot, 10,000 games, from cold", 10_000, lambda: bench("sixes.py", 10_000), 2)

# Python and its Node processes take turns on one core.
os.sched_setaffinity(0, {0})
for rules in ["official", "yatzy"]:
    printed = subprocess.check_output([sys.executable, ROOT / "python/examples/plan.py", "1400", rules], text=True)
    print(f"  plan.py, {rules}: {printed}", end="")

tables = gymnasium.make_vec("YahtzeeSimMatch-v0", 4096, opponents=["optimal"])
row("steps against optimal, 4,096 environments", 4096 * 200, lambda: play(tables, 200))
