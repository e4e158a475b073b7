import copy
import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from stable_baselines3.common.env_checker import check_env as check_for_sb3

import yahtzee_sim

SMALL = {"extends": "basic", "boxes": ["large-straight", "yahtzee", "chance"]}


def make_vec(count, opponents, **more):
    return gymnasium.make_vec("YahtzeeSimMatch-v0", count, opponents=opponents, rules=SMALL, **more)


def first_legal(obs, mask):
    """Scores at once, in the first box that it may."""
    return 32 + np.asarray(mask)[:, 32:].argmax(1)


def play(envs, policy, steps, seed=7):
    obs, info = envs.reset(seed=seed)
    shares = []
    for _ in range(steps):
        obs, rewards, ended, _, info = envs.step(policy(obs, info["action_mask"]))
        assert not rewards[~ended].any()
        shares += rewards[ended].tolist()
    return np.array(shares)


@pytest.mark.parametrize("opponents", [["optimal"], ["random", "tactical", first_legal]])
def test_both_libraries_accept_it(opponents):
    env = gymnasium.make("YahtzeeSimMatch-v0", opponents=opponents, rules=SMALL).unwrapped
    check_env(env, skip_render_check=True)
    check_for_sb3(env)


def test_seats_turn_and_each_player_gets_the_dice_of_its_seat(cli):
    env = gymnasium.make("YahtzeeSimMatch-v0", opponents=["optimal"])
    solver, layout = yahtzee_sim.Solver(), env.unwrapped.layout
    for game, seat in [(1, 1), (2, 2), (3, 1)]:
        obs, _ = env.reset(seed=7 if game == 1 else None)
        assert obs[layout["opponent_1_open"]].sum() == 14 - seat
        ended = False
        while not ended:
            values = solver.action_values(obs)
            obs, reward, ended, _, info = env.step(len(values) - 1 - values[::-1].argmax())
        replay = cli(f"replay --agent optimal --against optimal --seed 7 --game {game} --seat {seat}")
        other = replay["opponent"]["total"]
        assert round(obs[layout["opponent_1_total"]].item() * 1000) == other
        assert reward == (np.sign(info["total"] - other) + 1) / 2


@pytest.mark.parametrize("step", [1, 6])
def test_a_seed_for_every_episode_gives_each_seat_as_often(step):
    env = gymnasium.make("YahtzeeSimMatch-v0", opponents=["random", "random"], rules=SMALL)
    opens = [env.unwrapped.layout[f"opponent_{each}_open"] for each in (1, 2)]

    def seat(seed):
        obs, _ = env.reset(seed=seed)
        return sum(obs[boxes].sum() < 3 for boxes in opens)

    seats = [seat(seed) for seed in range(0, 900 * step, step)]
    # Three standard deviations of a fair count.
    assert np.abs(np.bincount(seats, minlength=3) - 300).max() < 43
    assert [seat(seed) for seed in range(0, 20 * step, step)] == seats[:20]


def test_a_policy_sees_what_the_learner_would_and_self_play_is_even():
    seen = []

    def watcher(obs, mask):
        seen.append(obs.copy())
        return first_legal(obs, mask)

    envs = make_vec(1500, [watcher, watcher])
    shares = play(envs, first_legal, 12)
    assert abs(shares.mean() - 1 / 3) < 0.025
    assert set(np.round(shares, 4).tolist()) == {0, 0.3333, 0.5, 1}
    assert np.isfinite(yahtzee_sim.Solver(SMALL).win_values(seen[0])).any(1).all()


def test_a_policy_that_fails_leaves_an_environment_that_can_be_reset():
    answers = iter([ZeroDivisionError, 99])

    def fickle(obs, mask):
        answer = next(answers, None)
        if answer is ZeroDivisionError:
            raise answer
        return first_legal(obs, mask) if answer is None else np.full(len(obs), answer)

    envs = make_vec(2, [fickle])
    with pytest.raises(ZeroDivisionError):
        envs.reset(seed=7)
    with pytest.raises(ValueError, match="Opponent 1 chose action 99"):
        envs.reset(seed=7)
    assert len(play(envs, first_legal, 3)) == 2


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_a_copy_goes_on_as_the_original(mode):
    envs = make_vec(9, ["random", "tactical"], autoreset_mode=mode, staggered=True)
    play(envs, first_legal, 5)
    copies = [copy.deepcopy(envs), pickle.loads(pickle.dumps(envs))]
    for _ in range(8):
        steps = [each.step(first_legal(None, each.action_masks())) for each in [envs, *copies]]
        assert all(np.array_equal(step[part], steps[0][part]) for step in steps for part in (0, 1, 2))


def test_win_values_foretell_the_share_that_they_win():
    solver = yahtzee_sim.Solver(SMALL)
    envs = make_vec(2000, ["optimal"])
    obs, _ = envs.reset(seed=7)
    foretold = solver.win_values(obs).max(1).mean()
    won = play(envs, lambda obs, _: solver.win_values(obs).argmax(1), 30).mean()
    # They assume play for the mean after this turn, so to follow them throughout does better, up to the best reply.
    assert 0.49 < foretold < won < 0.5596 + 0.02
    restarted, _ = envs.reset(options={"obs": obs})
    assert np.array_equal(restarted, obs)


def test_evaluate_and_serve_give_the_same_match(cli, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import numpy as np, yahtzee_sim\n"
        "def policy(obs, mask):\n"
        "    ahead = obs[:, 67] > obs[:, -1]\n"
        "    return np.where(mask[:, 0] & ~ahead, 24, 32 + mask[:, 32:].argmax(1))\n"
        "if __name__ == '__main__':\n"
        "    yahtzee_sim.serve(policy=policy, opponents=2)\n"
    )
    names = {"__name__": "bot"}
    exec((tmp_path / "bot.py").read_text(), names)
    own = yahtzee_sim.evaluate(names["policy"], 300, opponents=["random", "random"])
    served = cli(f"match --agent policy={tmp_path}/bot.py random --seats 3 --games 300 --seed 7")
    assert (own["seats"], own["ranking"]) == (3, served["ranking"])
    alone = cli(f"bench --agent {tmp_path}/bot.py --games 3", check=False)
    assert "served for 2 opponents" in alone["agents"][0]["failure"]["message"]


def test_the_vec_env_reports_the_share_of_each_episode():
    envs = yahtzee_sim.sb3.make_vec_env(4, SMALL, 7, opponents=["greedy"])
    envs.reset()
    for _ in range(3):
        _, rewards, ended, infos = envs.step(first_legal(None, envs.action_masks()))
    assert ended.all()
    assert [info["episode"]["r"] for info in infos] == rewards.tolist()


@pytest.mark.parametrize(
    ("opponents", "cause"),
    [
        ("optimal", "is a list"),
        ([], "1 to 11"),
        (["optmal"], "optimal"),
        (["exec:true"], "built-in agent or a function"),
    ],
)
def test_bad_opponents_are_refused(opponents, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        make_vec(1, opponents)
