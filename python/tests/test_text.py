import json
import subprocess
import sys

import numpy as np
import pytest
from conftest import MAIN, ROOT

import yahtzee_sim


def test_a_prompt_is_the_one_that_the_command_prints():
    obs, _ = yahtzee_sim.YahtzeeEnv(card="ones=3,yahtzee=50").reset(seed=7)
    [prompt] = yahtzee_sim.Text().prompts(obs)
    dice = "".join(str(die.argmax() + 1) for die in obs[:30].reshape(5, 6))
    line = ["node", MAIN, "advise", dice, "--rolls-left", "2", "--card", "ones=3,yahtzee=50", "--prompt"]
    assert subprocess.run(line, capture_output=True, text=True, check=True).stdout == prompt + "\n"


@pytest.mark.parametrize("opponents", [None, ["greedy", "random"]])
def test_the_words_of_an_action_are_read_as_that_move(opponents):
    envs = yahtzee_sim.YahtzeeMatchVectorEnv(300, opponents) if opponents else yahtzee_sim.YahtzeeVectorEnv(300)
    obs, info = envs.reset(seed=7)
    actions = (np.random.default_rng(7).random(info["action_mask"].shape) * info["action_mask"]).argmax(1)
    text, values = yahtzee_sim.Text(), yahtzee_sim.Solver().action_values(obs)
    read = text.actions(obs, [f"Final answer: **{move}**" for move in text.moves(obs, actions)])
    assert (read >= 0).all()
    assert np.array_equal(values[range(300), read], values[range(300), actions])
    assert ("Opponent 2" in text.prompts(obs, "{position}")[0]) == bool(opponents)


def test_a_refusal_is_minus_one_and_bad_input_is_named():
    obs, _ = yahtzee_sim.YahtzeeEnv().reset(seed=7)
    text = yahtzee_sim.Text()
    assert text.actions([obs, obs], ["keep 5 5", "Yahtzee!"]).tolist() == [24, -1]
    with pytest.raises(ValueError, match="1 observations, but 2 replies"):
        text.actions(obs, ["a", "b"])
    with pytest.raises(ValueError, match="not legal"):
        text.moves(obs, [-1])


def run_example(name, *args):
    line = [sys.executable, ROOT / "python/examples" / name, *args]
    return subprocess.run(line, capture_output=True, text=True, check=True, cwd=ROOT / "python").stdout.splitlines()


def test_the_examples_write_whole_games_and_reward_the_best_move_most(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "python"))
    chats = [json.loads(line)["messages"] for line in run_example("fine_tuning.py", "3")]
    assert sum(answer["content"].startswith("score") for _, answer in chats) == 39
    best, worse, refused = (float(line.split()[0]) for line in run_example("reward.py"))
    assert (best, worse) == (0, pytest.approx(-3.54, abs=0.01))
    assert refused < worse
