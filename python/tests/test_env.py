import csv
import pickle
import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from conftest import TWO_BOXES, commonest
from gymnasium.utils.env_checker import check_env
from gymnasium.wrappers.vector import RecordEpisodeStatistics
from stable_baselines3.common import env_checker

import yahtzee_sim

ID = "YahtzeeSim-v0"


@pytest.mark.parametrize("rules", ["official", "sixteen-box", TWO_BOXES, {"extends": "yatzy", "rolls": 1}])
def test_both_checkers_pass_without_a_warning(rules):
    with gymnasium.make(ID, rules=rules) as env, warnings.catch_warnings():
        warnings.simplefilter("error")
        check_env(env.unwrapped)
        env_checker.check_env(env.unwrapped)


def test_the_layout_is_frozen():
    with gymnasium.make(ID, render_mode="ansi") as env:
        obs, info = env.reset(seed=7)
        assert env.render().startswith("dice 1 1 4 5 5, rolls left 2")
        dice = np.eye(6)[[0, 0, 3, 4, 4]].ravel()
        pays = np.array([2, 0, 0, 4, 10, 0, 0, 0, 0, 0, 0, 0, 16]) / 50
        assert obs == pytest.approx([*dice, 0.4, 0, 0, 0.2, 0.4, 0, 0, 0, 1, *[1] * 13, *pays, 0, 0, 0])
        assert info["action_mask"].tolist() == [1] * 45
        obs, info = env.reset(options={"card": {"sixes": 18, "yahtzee": 50}})
        assert obs[39:52].tolist() == [1, 1, 1, 1, 1, 0, 1, 1, 1, 1, 1, 0, 1]
        assert obs[65:] == pytest.approx([18 / 63, 1, 0.068])
        assert env.unwrapped.layout["upper_total"] == slice(65, 66)


def test_episodes_are_the_games_of_bench(cli):
    cli("bench --agent ./commonest.mjs --games 600 --seed 7 --per-game --out o")
    totals = [int(row["total"]) for row in csv.DictReader(Path("o/games.csv").read_text().splitlines())]
    envs = RecordEpisodeStatistics(gymnasium.make_vec(ID, num_envs=100))
    returns = [[] for _ in range(100)]
    obs, info = envs.reset(seed=7)
    while min(map(len, returns)) < 5:
        obs, _, ended, _, info = envs.step(commonest(obs, info["action_mask"]))
        for at in np.flatnonzero(ended):
            returns[at].append(info["episode"]["r"][at])
    envs.close()
    assert [returns[at][episode] for episode in range(5) for at in range(100)] == totals[:500]

    with gymnasium.make(ID) as env:
        for start, game in [({"seed": 7}, 1), ({}, 2), ({"options": {"seed": "7", "game": 600}}, 600)]:
            (obs, info), total, ended = env.reset(**start), 0, False
            while not ended:
                obs, reward, ended, _, info = env.step(commonest(obs[None], info["action_mask"][None])[0])
                total += reward
            assert total == info["total"] == totals[game - 1]


def test_an_illegal_action_changes_nothing_and_a_hundred_truncate():
    with gymnasium.make(ID, card="ones=3") as env:
        first, info = env.reset(seed=1)
        assert info["action_mask"][32] == 0 and not env.unwrapped.action_masks()[32]
        for _ in range(99):
            env.step(32)
        first, *_ = env.step(0)
        for count in range(1, 101):
            obs, reward, terminated, truncated, info = env.step(32)
            assert (reward, terminated, truncated, info["illegal"]) == (0, False, count == 100, True)
            assert (obs == first).all()
        with pytest.raises(gymnasium.error.ResetNeeded):
            env.step(0)
        assert env.reset()[1]["total"] == 3


def test_bad_arguments_raise_the_usual_errors_and_spoil_nothing():
    env, envs = gymnasium.make(ID).unwrapped, gymnasium.make_vec(ID, num_envs=3)
    with pytest.raises(gymnasium.error.ResetNeeded):
        envs.step([0, 0, 0])
    env.reset(), envs.reset()
    for error, message, call in [
        (TypeError, "float", lambda: env.step(1.5)),
        (ValueError, "0 to 44, not 45", lambda: env.step(45)),
        (ValueError, "not 256", lambda: envs.step([0, 256, 0])),
        (ValueError, r"shape \(3,\)", lambda: envs.step([0, 0])),
        (TypeError, "float64", lambda: envs.step(np.zeros(3))),
        (ValueError, "cannot hold 7", lambda: env.reset(options={"card": {"ones": 7}})),
        (ValueError, "Unknown option 'crad'", lambda: env.reset(options={"crad": {}})),
        (ValueError, 'Did you mean "yatzy"', lambda: gymnasium.make(ID, rules="yatzi")),
        (TypeError, "name, a path or a dict", lambda: yahtzee_sim.Solver(3)),
        (ValueError, "number of environments", lambda: gymnasium.make_vec(ID, num_envs=0)),
    ]:
        with pytest.raises(error, match=message):
            call()
    assert envs.step(torch.tensor([44, 44, 44]))[1].min() >= 5
    assert (pickle.loads(pickle.dumps(env)).reset(seed=3)[0] == env.reset(seed=3)[0]).all()
