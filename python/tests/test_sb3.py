import csv
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
import torch
from conftest import ROOT, TWO_BOXES, commonest
from stable_baselines3 import A2C, DQN, PPO
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.evaluation import evaluate_policy
from stable_baselines3.common.logger import configure

import yahtzee_sim

torch.set_num_threads(1)


def test_both_ways_to_start_train_and_the_model_then_plays():
    for env in ["YahtzeeSim-v0", make_vec_env("YahtzeeSim-v0", 2), yahtzee_sim.sb3.make_vec_env(2)]:
        model = A2C("MlpPolicy", env).learn(64)
        envs = model.get_env()
        obs, *_ = envs.step(model.predict(envs.reset(), deterministic=True)[0])
        assert (model.num_timesteps >= 64, obs.shape[1], envs.render("rgb_array").shape[2]) == (True, 68, 3)


def test_ppo_learns_a_two_box_card():
    envs = yahtzee_sim.sb3.make_vec_env(64, TWO_BOXES, seed=1)
    model = PPO("MlpPolicy", envs, n_steps=32, batch_size=256, learning_rate=2e-3, gamma=1, seed=1).learn(100_000)
    # With no reroll, the two boxes average 5 + 17.5, and choosing well between them adds under 2.
    assert yahtzee_sim.evaluate(model, games=5000, rules=TWO_BOXES)["agents"][0]["mean"] > 30
    assert np.mean([episode["r"] for episode in model.ep_info_buffer]) > 27
    assert evaluate_policy(model, envs, 64, deterministic=False)[0] > 20


def test_the_vec_env_plays_the_games_of_evaluate():
    envs = yahtzee_sim.sb3.make_vec_env(50, seed=7)
    obs, totals = envs.reset(), []
    for _ in range(2 * 39):
        obs, _, ended, infos = envs.step(commonest(obs, np.stack(envs.env_method("action_masks"))))
        for at in np.flatnonzero(ended):
            assert (infos[at]["episode"]["l"], infos[at]["episode"]["r"]) == (39, infos[at]["total"])
            assert infos[at]["terminal_observation"][39:52].sum() == 0
            totals.append(infos[at]["total"])
    assert totals == yahtzee_sim.evaluate(commonest, 100, per_game=True)["perGame"]["total"].tolist()


@pytest.mark.parametrize("algorithm", [PPO, DQN])
def test_an_untrained_model_takes_its_best_legal_action(algorithm):
    model = algorithm("MlpPolicy", gymnasium.make("YahtzeeSim-v0"), seed=1)
    liked = model.q_net if algorithm is DQN else lambda obs: model.policy.get_distribution(obs).distribution.probs

    def by_hand(obs, mask):
        return liked(torch.from_numpy(obs)).detach().masked_fill(torch.from_numpy(~mask), -torch.inf).argmax(1)

    ours, theirs = (yahtzee_sim.evaluate(policy, 300)["agents"][0] for policy in (model, by_hand))
    assert ours["distribution"] == theirs["distribution"]


def test_the_package_loads_neither_library_unless_asked():
    program = "import sys, yahtzee_sim; print({'torch', 'stable_baselines3', 'pandas'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], cwd=ROOT / "python") == b"set()\n"


def test_an_info_says_whether_its_action_was_illegal():
    envs = yahtzee_sim.sb3.make_vec_env(2, seed=7)
    envs.reset()
    envs.step(np.array([32, 32]))
    _, _, _, infos = envs.step(np.array([32, 33]))
    assert [info["illegal"] for info in infos] == [True, False]


@pytest.mark.parametrize("by_name", [False, True])
def test_the_callback_logs_a_learning_curve(tmp_path, by_name):
    rules = {"extends": "basic", "boxes": ["sixes", "chance"]}
    env = gymnasium.make("YahtzeeSim-v0", rules=rules) if by_name else yahtzee_sim.sb3.make_vec_env(1, rules)
    model = PPO("MlpPolicy", env, n_steps=64, n_epochs=1, seed=7)
    model.set_logger(configure(str(tmp_path), ["csv"]))
    callback = yahtzee_sim.sb3.ScoreCallback(every=100, games=200)
    model.learn(256, callback)
    review = yahtzee_sim.evaluate(model, 200, "curve", rules, review=True)["agents"][0]["review"]
    assert [line["steps"] for line in callback.history] == [100, 200, 256]
    last = callback.history[-1]
    assert (last["mean"], last["gap"]) == (review["mean"], review["optimalMean"] - review["mean"])
    assert 0 < last["illegal"] < 1
    rows = list(csv.DictReader((tmp_path / "progress.csv").read_text().splitlines()))
    assert float(rows[-1]["score/mean"]) == last["mean"]


def test_against_opponents_the_callback_logs_a_share():
    rules = {"extends": "basic", "boxes": ["sixes", "chance"]}
    model = PPO("MlpPolicy", yahtzee_sim.sb3.make_vec_env(1, rules, opponents=["optimal"]), n_steps=64, seed=7)
    callback = yahtzee_sim.sb3.ScoreCallback(games=200)
    model.learn(64, callback)
    assert 0 < callback.history[-1]["share"] < 0.5
