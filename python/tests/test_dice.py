"""Cards with another number of dice, or with points for a first roll."""

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import yahtzee_sim

SIX_DICE = {"extends": "maxi-yatzy", "boxes": ["sixes", "three-pairs", "tower"]}


def sixes(keeps):
    """Keeps its sixes, and scores in the first box that it may: at once, if it has no six."""

    def policy(obs, mask):
        dice = keeps.bit_length() - 1
        kept = obs[:, 5 : 6 * dice : 6].astype(int) @ 2 ** np.arange(dice)
        return np.where(mask[:, 0] & (kept > 0), kept, keeps + mask[:, keeps:].argmax(1))

    return policy


SIXES = """export default () => ({ decide({ dice, rollsLeft, choices }) {
  const keep = dice.filter((die) => die === 6);
  return rollsLeft > 0 && keep.length > 0 ? { keep } : { score: choices[0].category };
} });"""


@pytest.mark.parametrize(("rules", "keeps", "boxes"), [("maxi-yatzy", 64, 20), ("generala", 32, 10)])
def test_the_environment_and_evaluate_play_the_games_of_bench(rules, keeps, boxes, cli, tmp_path):
    (tmp_path / "sixes.mjs").write_text(SIXES)
    mean = cli(f"bench --agent sixes.mjs --rules {rules} --games 30 --seed 7")["agents"][0]["mean"]
    assert yahtzee_sim.evaluate(sixes(keeps), 30, rules=rules)["agents"][0]["mean"] == mean
    env = gymnasium.make("YahtzeeSim-v0", rules=rules, render_mode="rgb_array").unwrapped
    assert env.action_space.n == keeps + boxes
    check_env(env, skip_render_check=True)
    points = 0
    for game in range(30):
        (obs, _), ended = env.reset(seed=None if game else 7), False
        assert env.render().shape[2] == 3
        while not ended:
            obs, reward, ended, _, _ = env.step(sixes(keeps)(obs[None], env.action_masks()[None])[0])
            points += reward
    assert points / 30 == pytest.approx(mean)


@pytest.mark.parametrize("rules", ["maxi-yatzy", "generala"])
def test_a_table_takes_a_policy_and_a_built_in_agent(rules):
    policy = sixes(64 if rules == "maxi-yatzy" else 32)
    env = gymnasium.make("YahtzeeSimMatch-v0", opponents=["greedy", policy], rules=rules).unwrapped
    (obs, _), ended = env.reset(seed=7), False
    while not ended:
        obs, share, ended, _, info = env.step(policy(obs[None], env.action_masks()[None])[0])
    others = [round(obs[env.layout[f"opponent_{each}_total"]].item() * 1000) for each in (1, 2)]
    assert (share, max(others) > info["total"]) == (0, True)


@pytest.mark.parametrize("rules", [SIX_DICE, "generala"])
def test_the_solver_plays_perfectly_and_the_planner_agrees_with_it(rules):
    solver, planner = yahtzee_sim.Solver(rules), yahtzee_sim.Planner(rules)
    result = yahtzee_sim.evaluate(lambda obs, _: solver.action_values(obs).argmax(1), 50, rules=rules, review=True)
    review = result["agents"][0]["review"]
    assert review["mean"] == pytest.approx(review["optimalMean"], abs=1e-3)
    cards, values = solver.card_values()

    def keys(each):
        return zip(map(bytes, each["open"]), each["upper_needed"].tolist(), strict=True)

    known = dict(zip(keys(cards), values, strict=True))
    obs, _ = gymnasium.make_vec("YahtzeeSim-v0", 50, rules=rules, staggered=True).reset(seed=7)
    planned = planner.action_values(obs, lambda each: np.array([known[key] for key in keys(each)]))
    np.testing.assert_allclose(planned, solver.action_values(obs), atol=1e-3)
