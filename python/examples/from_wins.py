"""Learns to beat optimal from wins alone, on a card of three boxes. It needs only numpy.

This is Q-learning over a table. Actions that leave the same position share an entry: a keep is known by the dice that
it keeps, and a box by the lead that it leaves. Usage: python from_wins.py [steps]
"""

import itertools
import sys

import gymnasium
import numpy as np
from numpy.typing import NDArray

import yahtzee_sim

RULES = {"extends": "basic", "boxes": ["large-straight", "yahtzee", "chance"]}
GAMES_AT_ONCE = 4096
STEPS = int(sys.argv[1]) if len(sys.argv) > 1 else 20_000
LONGEST_LEAD = 120
LEADS = 2 * LONGEST_LEAD + 1
BOX_BITS = np.array([1, 2, 4])
Floats = NDArray[np.float32]
Entries = NDArray[np.int64]

envs = gymnasium.make_vec("YahtzeeSimMatch-v0", GAMES_AT_ONCE, opponents=["optimal"], rules=RULES)
layout = envs.unwrapped.layout

# Kept dice are coded with a digit in base 6 for each face, and the 462 codes that can arise are numbered.
codes = [
    sum(6**face for face in kept)
    for size in range(6)
    for kept in itertools.combinations_with_replacement(range(6), size)
]
keep_numbers = np.zeros(6**6, np.int64)
keep_numbers[codes] = range(len(codes))
kept_by_action = (np.arange(32) >> np.arange(5)[:, None] & 1).astype(np.float32)
# Both cards and the lead have an entry for each keep with one roll left and with two, and one for the turn's end.
ENTRIES = 2 * len(codes) + 1
values = np.full(8 * 8 * LEADS * ENTRIES, 0.5, np.float32)
visits = np.zeros(len(values), np.float32)


def entries_of(obs: Floats) -> Entries:
    """By game and action: where its value is kept."""
    own, other = (obs[:, layout[name]].astype(np.int64) @ BOX_BITS for name in ("open", "opponent_1_open"))
    lead = np.rint(1000 * (obs[:, layout["total"]] - obs[:, layout["opponent_1_total"]])).astype(np.int64)
    pays = np.rint(50 * obs[:, layout["pays"]]).astype(np.int64)

    def first_entry(own_open: Entries, ahead: Entries) -> Entries:
        position: Entries = (own_open * 8 + other[:, None]) * LEADS + ahead + LONGEST_LEAD
        return position * ENTRIES

    digits = obs[:, layout["dice"]].reshape(-1, 5, 6) @ (6 ** np.arange(6)).astype(np.float32)
    keeps = keep_numbers[(digits @ kept_by_action).astype(np.int64)]
    two_left = obs[:, layout["rolls_left"]][:, 2:].astype(np.int64)
    after_keep = first_entry(own[:, None], lead) + two_left * len(codes) + keeps
    after_box = first_entry(own[:, None] & ~BOX_BITS, lead + pays) + ENTRIES - 1
    return np.concatenate([after_keep, after_box], 1)


def policy(obs: Floats, mask: NDArray[np.bool_]) -> Entries:
    return np.where(mask, values[entries_of(obs)], -1).argmax(1)  # type: ignore[no-any-return]


def learn(taken: Entries, targets: Floats) -> None:
    """Moves each entry towards the mean of its targets. Early ones rest on guesses, so they fade."""
    entries, places, counts = np.unique(taken, return_inverse=True, return_counts=True)
    visits[entries] += counts
    rates = 1 - (1 - 4 / (visits[entries] + 3)) ** counts
    values[entries] += rates * (np.bincount(places, targets) / counts - values[entries])


def train() -> None:
    random = np.random.default_rng(1)
    games = np.arange(GAMES_AT_ONCE)
    obs, info = envs.reset(seed=1)
    taken, rewards = np.zeros(GAMES_AT_ONCE, np.int64), np.zeros(GAMES_AT_ONCE, np.float32)
    ended, counted = np.zeros((2, GAMES_AT_ONCE), np.bool_)
    for step in range(STEPS):
        entries, legal = entries_of(obs), info["action_mask"] > 0
        options = np.where(legal, values[entries], -1)
        learn(taken[counted], np.where(ended, rewards, options.max(1))[counted])
        actions = options.argmax(1)
        curious = np.flatnonzero(random.random(GAMES_AT_ONCE) < 0.3 * (1 - step / STEPS))
        actions[curious] = (random.random((len(curious), legal.shape[1])) * legal[curious]).argmax(1)
        # The action after a game's end only starts the next.
        taken, counted = entries[games, actions], ~ended
        obs, rewards, ended, _, info = envs.step(actions)


train()
[pair] = yahtzee_sim.evaluate(policy, 200_000, rules=RULES, opponents=["optimal"])["pairs"]
low, high = pair["ci95"]
print(f"It takes {pair['share']:.2%} of its games from optimal ({low:.2%} to {high:.2%}).")
