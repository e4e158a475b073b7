"""What went wrong without a word, or only beside another library."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import gymnasium
import numpy as np
import pytest
import torch
from conftest import ROOT, TWO_BOXES, commonest

import yahtzee_sim


def test_one_solver_serves_two_threads():
    solver = yahtzee_sim.Solver(TWO_BOXES)
    envs = gymnasium.make_vec("YahtzeeSim-v0", num_envs=2000, rules=TWO_BOXES)
    batches = [envs.reset(seed=seed)[0] for seed in range(40)]
    alone = [solver.action_values(obs) for obs in batches]
    np.testing.assert_array_equal(list(ThreadPoolExecutor(2).map(solver.action_values, batches)), alone)


def test_a_module_runs_in_evaluation_mode_and_is_left_as_it_was():
    class Policy(torch.nn.Sequential):
        def forward(self, obs, mask):
            return super().forward(obs).masked_fill(~mask, -1e9).argmax(1)

    policy = Policy(torch.nn.BatchNorm1d(46), torch.nn.Dropout(), torch.nn.Linear(46, 34))
    policy[2].eval()
    first, second = (yahtzee_sim.evaluate(policy, 300, rules=TWO_BOXES)["agents"][0] for _ in range(2))
    assert (first["mean"], first["usedSolver"]) == (second["mean"], None)
    assert ([part.training for part in policy], policy[0].num_batches_tracked) == ([True, True, False], 0)


def test_a_vector_with_unknown_rules_gives_one_error():
    code = "import gymnasium, yahtzee_sim; gymnasium.make_vec('YahtzeeSim-v0', rules='oficial')"
    stderr = subprocess.run([sys.executable, "-c", code], cwd=ROOT / "python", capture_output=True, text=True).stderr
    assert (stderr.count("Traceback"), "Did you mean" in stderr) == (1, True)


def test_a_generator_that_is_set_decides_the_dice():
    env, seen = gymnasium.make("YahtzeeSim-v0"), []
    for seed in [1, 2, 1]:
        env.np_random = np.random.default_rng(seed)
        seen.append([env.reset()[0].tolist() for _ in range(3)])
    assert seen[0] == seen[2] != seen[1]


def test_a_list_of_seeds_and_a_reset_mask_work_as_in_gymnasiums_own_vector():
    pair = [gymnasium.make_vec("YahtzeeSim-v0", 3, mode, rules=TWO_BOXES) for mode in ["vector_entry_point", "sync"]]
    np.testing.assert_array_equal(*(envs.reset(seed=[5, 9, 5])[0] for envs in pair))
    for action in [0, 32, "reset", 33, 0, 32, 33, 0]:
        mask = np.array([True, False, True])
        steps = [
            envs.reset(options={"reset_mask": mask}) if action == "reset" else envs.step(np.full(3, action))
            for envs in pair
        ]
        np.testing.assert_array_equal(steps[0][0], steps[1][0])


def test_an_evaluation_that_raised_can_be_called_again_and_extended(tmp_path):
    with pytest.raises(ZeroDivisionError):
        yahtzee_sim.evaluate(lambda obs, mask: 1 / 0, 10, out=tmp_path)
    yahtzee_sim.evaluate(commonest, 10, out=tmp_path)
    extended = yahtzee_sim.evaluate(commonest, 30, out=tmp_path, resume=True)
    assert extended["agents"][0]["distribution"] == yahtzee_sim.evaluate(commonest, 30)["agents"][0]["distribution"]
