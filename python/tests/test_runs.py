import time
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from conftest import TWO_BOXES, commonest

import yahtzee_sim


@pytest.mark.parametrize("rules", ["official", "sixteen-box", "yatzy"])
def test_a_policy_gets_from_evaluate_what_it_gets_as_a_module(cli, rules):
    cli(f"bench --agent policy=./commonest.mjs --games 3000 --seed 7 --rules {rules} --review --per-game --out bench")
    result = yahtzee_sim.evaluate(commonest, 3e3, 7, rules, review=True, out="ours", per_game=True, batch_size=700)
    for name in ["games.csv", "distribution.csv", "categories.csv", "leaks.csv"]:
        assert Path("ours", name).read_text() == Path("bench", name).read_text()
    assert result["agents"][0]["review"]["leaks"][0]["text"] in Path("ours/report.html").read_text()
    with pytest.raises(ValueError, match=r"Add force=True to replace it, resume=True .* or choose another out\."):
        yahtzee_sim.evaluate(commonest, out="ours")


def test_an_illegal_action_fails_the_lowest_game_and_an_exception_is_raised(cli):
    def twice_in_chance(obs, mask):
        return np.where((obs[:, 30:36].max(1) >= 0.8) & ~mask[:, 44], 44, 44 - mask[:, ::-1].argmax(1))

    Path("twice.mjs").write_text("""export default () => ({ decide: ({ dice, choices }) =>
      ({ score: dice[0] === dice[3] || dice[1] === dice[4] ? "chance" : choices.at(-1).category }) });""")
    with pytest.warns(RuntimeWarning, match="chance box is already filled"):
        failure = yahtzee_sim.evaluate(twice_in_chance, games=500)["agents"][0]["failure"]
    replay = cli("bench --agent ./twice.mjs --games 500 --seed 7 --out o", check=False)["agents"][0]["failure"]
    assert [failure[key] for key in ("kind", "game", "position")] == [
        replay[key] for key in ("kind", "game", "position")
    ]
    for error, policy in [
        (ZeroDivisionError, lambda obs, mask: 1 / 0),
        (ValueError, lambda obs, mask: mask.argmax()),
        (TypeError, lambda obs, mask: obs[:, 0]),
        (TypeError, "greedy"),
    ]:
        with pytest.raises(error):
            yahtzee_sim.evaluate(policy)


def test_a_torch_module_gets_tensors():
    class Last(torch.nn.Module):
        def forward(self, obs, mask):
            return (mask * torch.arange(34)).argmax(1)

    # The first roll goes in chance, and the next in sixes.
    assert yahtzee_sim.evaluate(Last(), rules=TWO_BOXES)["agents"][0]["mean"] == pytest.approx(17.5 + 5, abs=0.1)


@pytest.mark.parametrize("rules", ["official", "sixteen-box", {"extends": "yatzy", "order": "top-down"}])
def test_action_values_agree_with_the_masks_and_with_the_next_step(rules):
    envs = gymnasium.make_vec("YahtzeeSim-v0", num_envs=2000, rules=rules)
    obs, info = envs.reset(seed=1)
    with yahtzee_sim.Solver(rules) as solver:
        start = solver.action_values(obs).max(1)
        gained, playing = np.zeros(2000), np.ones(2000, bool)
        while playing.any():
            values = solver.action_values(obs)
            assert (np.isfinite(values) == info["action_mask"]).all()
            obs, rewards, ended, _, info = envs.step(values.argmax(1))
            gained += rewards * playing
            playing &= ~ended
            assert (solver.action_values(obs[ended]) == 0).all()
    assert abs((gained - start).mean()) < 4 * gained.std() / 2000**0.5


def test_action_values_are_those_of_advise(cli):
    obs, _ = gymnasium.make("YahtzeeSim-v0").reset(seed=7, options={"card": "sixes=24, yahtzee=50"})
    dice = obs[:30].reshape(5, 6).argmax(1) + 1
    moves = cli(f"advise {''.join(map(str, dice))} --rolls-left 2 --card sixes=24,yahtzee=50")["moves"]
    expected = {tuple(move["action"]["keep"]): move["expected"] for move in moves if "keep" in move["action"]}
    solver = yahtzee_sim.Solver()
    values = solver.action_values(obs)
    for action in range(32):
        assert 74 + values[action] == pytest.approx(expected[tuple(dice[(action >> np.arange(5)) & 1 == 1])])
    assert solver.action_values(np.tile(obs, (2, 3, 1))).shape == (2, 3, 45)
    for bad, message in [(obs[1:], "68 entries"), (obs * 0, "not five faces"), (obs - 1, "observation space")]:
        with pytest.raises(ValueError, match=message):
            solver.action_values(bad)


def test_exact_plans_with_a_value_function(cli):
    Path("value.mjs").write_text(
        "export const value = (card) => 17 * card.open.length - card.upperNeeded / 2 + 9 * card.yahtzeeScored;"
    )
    ours = yahtzee_sim.exact(
        lambda cards: 17 * cards.open.sum(1) - cards["upper_needed"] / 2 + 9 * cards.yahtzee_scored, out="ours"
    )
    assert ours["agents"][0]["distribution"] == cli("exact --agent ./value.mjs")["agents"][0]["distribution"]
    assert Path("ours/report.html").exists()
    with pytest.warns(RuntimeWarning, match="finite"):
        failed = yahtzee_sim.exact(lambda cards: np.where(cards.open[:, 0], 1, np.nan), TWO_BOXES)
    assert failed["agents"][0]["failure"]["valueCard"]["open"] == ["chance"]


def test_card_values_are_those_of_perfect_play():
    cards, values = yahtzee_sim.Solver("yacht").card_values()
    assert values[cards.open.all(1)] == pytest.approx([166.955068], abs=1e-3)


def test_evaluate_counts_the_games_that_reach_a_target():
    (agent,) = yahtzee_sim.evaluate(commonest, 500, target=150)["agents"]
    assert agent["target"]["rate"] == sum(row["games"] for row in agent["distribution"] if row["score"] >= 150) / 500


def test_a_slow_policy_that_raises_is_resumed_without_being_asked_twice(cli):
    asked = []

    def slow(obs, mask):
        if len(asked) == limit:
            raise ConnectionError("no quota")
        time.sleep(0.015 * len(obs))
        asked.append(len(obs))
        return commonest(obs, mask)

    options = {"games": 4, "rules": TWO_BOXES, "batch_size": 2, "per_game": True}
    limit = 9
    with pytest.raises(ConnectionError):
        yahtzee_sim.evaluate(slow, out="ours", **options)
    limit = None
    with pytest.warns(RuntimeWarning, match="was not checked"):
        yahtzee_sim.evaluate(slow, out="ours", resume=True, **options)
    yahtzee_sim.evaluate(commonest, out="whole", **options)
    assert sum(asked) == 4 * 2 * 3
    assert Path("ours/games.csv").read_text() == Path("whole/games.csv").read_text()
