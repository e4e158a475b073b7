"""A reward function for training a language model: minus the points that each reply loses against perfect play."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

import yahtzee_sim

text, solver = yahtzee_sim.Text(), yahtzee_sim.Solver()


def reward(completions: Sequence[str], obs: ArrayLike) -> list[float]:
    """`obs` has the observation that each completion's prompt was made from. A refusal is worse than any move."""
    values = solver.action_values(obs)
    actions = text.actions(obs, completions)
    worst = np.where(np.isfinite(values), values, np.inf).min(1)
    chosen = np.where(actions >= 0, values[np.arange(len(actions)), actions], worst - 1)
    return [float(each) for each in chosen - values.max(1)]


if __name__ == "__main__":
    first, _ = yahtzee_sim.YahtzeeEnv().reset(seed=7)
    replies = ["Two fives are a start.\n**keep 5 5**", "Final answer: reroll all", "Yahtzee!"]
    for reply, points in zip(replies, reward(replies, np.stack([first] * len(replies))), strict=True):
        print(f"{points:7.2f}  {reply!r}")
