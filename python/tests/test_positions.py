import copy
import pickle

import gymnasium
import numpy as np
import pandas as pd
import pytest
from conftest import ROOT, commonest
from gymnasium.utils.env_checker import data_equivalence

import yahtzee_sim

ID = "YahtzeeSim-v0"


def played(envs, obs, steps):
    seen = [obs]
    for _ in range(steps):
        seen.append(envs.step(commonest(seen[-1], envs.unwrapped.action_masks()))[0])
    return np.array(seen)


@pytest.mark.parametrize("rules", ["official", "sixteen-box"])
def test_games_from_one_observation_average_what_the_solver_expects(rules):
    solver, envs = yahtzee_sim.Solver(rules), gymnasium.make_vec(ID, num_envs=3000, rules=rules)
    start, _ = gymnasium.make(ID, rules=rules).reset(seed=7, options={"card": "sixes=24, yahtzee=50, ones=2"})
    obs, info = envs.reset(seed=1, options={"obs": np.tile(start, (3000, 1))})
    assert (obs == start).all()
    assert (info["total"] == 76).all()
    gained, playing = np.zeros(3000), np.ones(3000, bool)
    while playing.any():
        obs, rewards, ended, _, _ = envs.step(solver.action_values(obs).argmax(1))
        gained += rewards * playing
        playing &= ~ended
    assert gained.std() > 20
    assert abs(gained.mean() - solver.action_values(start).max()) < 4 * gained.std() / 3000**0.5


def test_any_batch_comes_back_as_given_and_a_bad_one_is_refused():
    envs = gymnasium.make_vec(ID, num_envs=200, staggered=True, autoreset_mode="SameStep")
    batch = played(envs, envs.reset(seed=1)[0], 5)[-1]
    first, again, other = (played(envs, envs.reset(seed=seed, options={"obs": batch})[0], 3) for seed in (2, 2, 3))
    assert (first[0] == batch).all()
    assert ((first == again).all(), (first == other).all()) == (True, False)
    finished, two_faces = batch.copy(), batch.copy()
    finished[5, 39:65], two_faces[7, :6] = 0, 1
    for bad, message in [(finished, "5.*(over|finished|full)"), (two_faces, "7.*five faces"), (batch[1:], "each game")]:
        with pytest.raises(ValueError, match=message):
            envs.reset(options={"obs": bad})


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda envs: pickle.loads(pickle.dumps(envs))])
def test_a_copy_keeps_the_game_and_the_dice_to_come(clone):
    envs = gymnasium.make_vec(ID, num_envs=20, staggered=True)
    obs = played(envs, envs.reset(seed=1)[0], 17)[-1]
    twin = clone(envs)
    assert (played(twin, obs, 60) == played(envs, obs, 60)).all()
    env = gymnasium.make(ID)
    env.reset(seed=7)
    env.step(24)
    twin = clone(env)
    assert data_equivalence([twin.step(action) for action in (0, 44)], [env.step(action) for action in (0, 44)])


def test_stored_environments_open():
    env, envs = pickle.loads((ROOT / "test/samples/0.2.0/environments.pickle").read_bytes())
    assert (env.reset(seed=7)[0].shape, envs.reset(seed=7)[0].shape) == ((72,), (3, 66))
    env.step(24)
    stored = pickle.loads((ROOT / "test/samples/0.3.0/environment.pickle").read_bytes())
    assert data_equivalence(stored.step(0), env.step(0))


def test_same_step_autoreset_is_that_of_gymnasiums_own_vector():
    ours = gymnasium.make_vec(ID, num_envs=3, autoreset_mode="SameStep")
    theirs = gymnasium.make_vec(ID, 3, vectorization_mode="sync", vector_kwargs={"autoreset_mode": "SameStep"})
    random, ends = np.random.default_rng(1), 0
    for envs in (ours, theirs):
        envs.reset(seed=[4, 5, 6])
    for actions in random.integers(20, 45, (400, 3)):
        step = ours.step(actions)
        np.testing.assert_equal(step[:4], (expected := theirs.step(actions))[:4])
        assert step[4].keys() == expected[4].keys()
        for at in np.flatnonzero(step[2]):
            ends += 1
            assert (step[4]["final_obs"][at] == expected[4]["final_obs"][at]).all()
            assert step[4]["final_info"]["total"][at] == expected[4]["final_info"]["total"][at]
    assert ends > 5


def test_staggered_games_start_in_every_turn():
    obs, info = gymnasium.make_vec(ID, num_envs=1300, staggered=True).reset(seed=1)
    turns = np.bincount(obs[:, 39:52].sum(1).astype(int))
    assert (turns[0], turns[1:].min() > 50, info["action_mask"].any(1).all()) == (0, True, True)


def test_scores_and_cards_go_into_pandas(cli):
    cli("bench --agent ./commonest.mjs --games 300 --seed 7 --per-game --out o")
    games = pd.DataFrame(yahtzee_sim.evaluate(commonest, 300, per_game=True)["perGame"])
    pd.testing.assert_frame_equal(games, pd.read_csv("o/games.csv").drop(columns="agent"))
    obs, _ = gymnasium.make(ID).reset(options={"card": "sixes=24"})
    (card,) = pd.DataFrame(yahtzee_sim.Planner().cards(obs).columns()).itertuples()
    assert (card.sixes, card.full_house, card.upper_needed, card.yahtzee_scored) == (False, True, 39, False)
