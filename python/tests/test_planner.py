import numpy as np
import pytest
from conftest import TWO_BOXES

import yahtzee_sim


def keys_of(cards):
    bits = cards.open @ 2 ** np.arange(cards.open.shape[-1])
    return (bits * 128 + cards.upper_needed) * 2 + cards.yahtzee_scored


def table_of(solver):
    """The solver's values as a value function, which fails on a card that no turn starts from."""
    cards, values = solver.card_values()
    order = np.argsort(keys_of(cards))
    keys = keys_of(cards)[order]

    def look_up(asked):
        at = np.searchsorted(keys, keys_of(asked))
        assert (keys[at] == keys_of(asked)).all()
        return values[order[at]]

    return look_up


@pytest.mark.parametrize("rules", ["official", "sixteen-box", "free-joker", {"extends": "yatzy", "rolls": 2}])
def test_with_the_solvers_values_the_planner_is_the_solver(rules):
    solver, planner = yahtzee_sim.Solver(rules), yahtzee_sim.Planner(rules)
    look_up, random, calls = table_of(solver), np.random.default_rng(1), []

    def value(cards):
        calls.append(keys_of(cards))
        assert len(set(calls[-1])) == len(calls[-1])
        return look_up(cards)

    envs = yahtzee_sim.YahtzeeVectorEnv(500, rules)
    obs, _ = envs.reset(seed=1)
    for step in range(50):
        expected, before = solver.action_values(obs), len(calls)
        np.testing.assert_allclose(planner.action_values(obs, value), expected, atol=1e-4)
        assert len(calls) - before <= 1
        if step % 5 == 0:
            playing = planner.cards(obs[obs[:, envs.layout["open"]].any(1)])
            np.testing.assert_allclose(planner.backup(playing, value), look_up(playing), atol=1e-3)
        obs, *_ = envs.step((expected + 2 * random.gumbel(size=expected.shape)).argmax(1))


def test_a_backup_of_the_last_box_is_its_known_mean_and_asks_nothing():
    cards = yahtzee_sim.Cards(
        open=np.array([[False, True], [True, False], [False, False]]),
        upper_needed=np.zeros(3, int),
        yahtzee_scored=np.zeros(3, bool),
    )
    values = yahtzee_sim.Planner(TWO_BOXES).backup(cards, lambda cards: 1 / 0)
    # A die in Chance is worth 14/3, and it ends as a six unless it misses three times.
    assert values == pytest.approx([5 * 14 / 3, 30 * (1 - (5 / 6) ** 3), 0])


def test_a_bad_value_is_refused_and_the_planner_goes_on():
    planner = yahtzee_sim.Planner()
    obs, _ = yahtzee_sim.YahtzeeEnv().reset(seed=7)
    for value, message in [(lambda cards: 1, "a number for each"), (lambda c: c.upper_needed * np.nan, "finite")]:
        with pytest.raises(ValueError, match=message):
            planner.action_values(obs, value)
    with pytest.raises(TypeError, match="must be Cards"):
        planner.backup(obs, len)
    # The dice are 1 1 4 5 5.
    assert planner.action_values(obs, lambda cards: 0 * cards.upper_needed)[[32, 36, 44]].tolist() == [2, 10, 16]
