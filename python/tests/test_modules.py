import warnings
from pathlib import Path

import gymnasium
import numpy as np
import pytest
import torch
from conftest import TWO_BOXES, commonest
from stable_baselines3 import DQN, PPO
from stable_baselines3.common.vec_env import VecNormalize

import yahtzee_sim
from yahtzee_sim.sb3 import make_vec_env


class LastBox(torch.nn.Module):
    """Scores at once, in the last box that it may. Its weights are exact in any precision."""

    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(46, 34)
        self.layer.weight.data.zero_()
        self.layer.bias.data = torch.arange(34.0)

    def forward(self, obs, mask):
        return self.layer(obs).masked_fill(~mask, -1.0).argmax(1)


class PerBox(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.layer = torch.nn.Linear(2, 1, bias=False)
        self.layer.weight.data = torch.tensor([[8.0, 24.0]])

    def forward(self, cards: dict[str, torch.Tensor]):
        return self.layer(cards["open"].to(self.layer.weight.dtype))


def loaded(module):
    torch.jit.script(module).save("module.pt")
    return torch.jit.load("module.pt")


FORMS = {
    "loaded": lambda module, _: loaded(module),
    "frozen": lambda module, _: torch.jit.freeze(loaded(module).eval()),
    "frozen double": lambda module, _: torch.jit.freeze(loaded(module.double()).eval()),
    "exported": lambda module, example: torch.export.export(module, example),
    "exported module": lambda module, example: torch.export.export(module, example).module(),
    "double": lambda module, _: module.double(),
    "bfloat16": lambda module, _: module.bfloat16(),
    "autocast": lambda module, _: module,
}


@pytest.mark.parametrize("form", FORMS)
def test_a_module_plays_alike_in_every_form(form, cli):
    rows = 7
    cards = {
        "open": torch.ones(rows, 2, dtype=torch.bool),
        "upper_needed": torch.zeros(rows, dtype=torch.int64),
        "yahtzee_scored": torch.zeros(rows, dtype=torch.bool),
    }
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        policy = FORMS[form](LastBox(), (torch.zeros(rows, 46), torch.ones(rows, 34, dtype=torch.bool)))
        value = FORMS[form](PerBox(), (cards,))

    def means(policy, value):
        results = [yahtzee_sim.evaluate(policy, 30, rules=TWO_BOXES), yahtzee_sim.exact(value, TWO_BOXES)]
        return [result["agents"][0]["mean"] for result in results]

    plain = means(LastBox(), PerBox())
    with torch.autocast("cpu", enabled=form == "autocast"):
        assert means(policy, value) == plain


class WithLayer(LastBox):
    def __init__(self, layer):
        super().__init__()
        self.first = layer

    def forward(self, obs, mask):
        return (self.layer(obs) + self.first(obs)[:, :34].tanh() / 4).masked_fill(~mask, -1.0).argmax(1)


class Attention(torch.nn.TransformerEncoderLayer):
    def forward(self, obs):
        return self.self_attn(obs, obs, obs, need_weights=False)[0]


RECORDINGS = {
    "exported": torch.export.export,
    "decomposed": lambda module, example: torch.export.export(module, example).run_decompositions().module(),
    "traced": lambda module, example: torch.jit.trace(module, example, check_trace=False),
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("form", RECORDINGS)
def test_a_module_that_was_recorded_in_training_mode_is_refused_if_that_changes_it(form):
    def mean(module):
        recorded = RECORDINGS[form](module, (torch.zeros(7, 46), torch.ones(7, 34, dtype=torch.bool)))
        return yahtzee_sim.evaluate(recorded, 30, rules=TWO_BOXES)["agents"][0]["mean"]

    plain = mean(WithLayer(torch.nn.Dropout(0)))
    for layer in [torch.nn.Dropout(0.5), torch.nn.BatchNorm1d(46), Attention(46, 2, 8, dropout=0.5)]:
        with pytest.raises(ValueError, match=r"training mode.*eval\(\)"):
            mean(WithLayer(layer))
        assert mean(WithLayer(layer).eval()) == plain


@pytest.mark.parametrize("form", ["array", "joined", "module", "exported", "model"])
def test_a_policy_that_was_trained_alone_sees_only_its_own_card_at_a_table(form):
    weights = np.random.default_rng(1).normal(size=(46 + 34, 34))
    policy = {
        "array": lambda: lambda obs, mask: np.where(mask, obs @ weights[:46], -np.inf).argmax(1),
        "joined": lambda: lambda obs, mask: np.where(mask, np.hstack([obs, mask]) @ weights, -np.inf).argmax(1),
        "module": LastBox,
        "exported": lambda: FORMS[form](LastBox(), (torch.zeros(7, 46), torch.ones(7, 34, dtype=torch.bool))),
        "model": lambda: PPO("MlpPolicy", VecNormalize(make_vec_env(1, TWO_BOXES)), seed=1),
    }[form]()
    alone = yahtzee_sim.evaluate(policy, 40, rules=TWO_BOXES, per_game=True)["perGame"]["total"]
    envs = gymnasium.make_vec("YahtzeeSimMatch-v0", 40, opponents=[policy], rules=TWO_BOXES)
    layout = envs.unwrapped.layout
    obs, info = envs.reset(seed=7)
    # Where it has moved already, it sits first, and so has the dice that it had alone.
    sits_first = obs[:, layout["opponent_1_open"]].sum(1) == 1
    for _ in range(2):
        obs, *_, info = envs.step(32 + info["action_mask"][:, 32:].argmax(1))
    totals = np.rint(obs[:, layout["opponent_1_total"].start] * 1000)
    assert (sits_first.sum(), totals[sits_first].tolist()) == (20, alone[sits_first].tolist())


def test_a_loaded_module_is_served_and_one_of_another_card_says_so(cli):
    loaded(LastBox())
    Path("bot.py").write_text("import torch, yahtzee_sim\nyahtzee_sim.serve(policy=torch.jit.load('module.pt'))")
    (served,) = cli(f"bench --agent bot.py --games 30 --seed 7 --threads 1 --rules {TWO_BOXES}")["agents"]
    assert served["mean"] == yahtzee_sim.evaluate(LastBox(), 30, rules=TWO_BOXES)["agents"][0]["mean"]
    # A busy machine makes Python slow to exit.
    Path("bot.py").write_text("import atexit, time\natexit.register(time.sleep, 30)\n" + Path("bot.py").read_text())
    failure = cli("bench --agent bot.py --games 1", check=False)["agents"][0]["failure"]
    assert failure["kind"] == "throws"
    assert "--rules" in failure["message"]
    assert "shapes cannot be multiplied" in failure["message"]


@pytest.mark.parametrize("algorithm", [PPO, DQN])
def test_a_model_that_was_normalized_is_refused_without_its_normalizer(algorithm, cli):
    def mean(model):
        return yahtzee_sim.evaluate(model, 50, rules=TWO_BOXES)["agents"][0]["mean"]

    def trained(envs):
        model = algorithm("MlpPolicy", envs, seed=1, **({"n_steps": 16} if algorithm is PPO else {})).learn(64)
        model.save("model")
        return model

    envs = VecNormalize(make_vec_env(4, TWO_BOXES))
    expected = mean(trained(envs))
    envs.save("vecnormalize.pkl")
    with pytest.raises(ValueError, match=r"load\(.*VecNormalize.load"):
        mean(algorithm.load("model"))
    rightly = algorithm.load("model", env=VecNormalize.load("vecnormalize.pkl", make_vec_env(1, TWO_BOXES)))
    assert mean(rightly) == expected
    for plain in [make_vec_env(4, TWO_BOXES), VecNormalize(make_vec_env(4, TWO_BOXES), norm_obs=False)]:
        assert mean(trained(plain)) == mean(algorithm.load("model"))


def test_set_attr_sets_only_the_games_that_it_names():
    envs = make_vec_env(3)
    envs.set_attr("level", 1)
    envs.set_attr("level", 2, indices=[0])
    assert envs.get_attr("level") == [2, 1, 1]


def test_the_games_are_those_of_the_last_seed_given():
    envs = make_vec_env(4, seed=7)
    assert (envs.reset() == make_vec_env(4, seed=7).reset()).all()
    PPO("MlpPolicy", envs, seed=0)
    assert (envs.reset() == make_vec_env(4, seed=0).reset()).all()


def test_evaluate_replaces_no_saved_games_and_no_file_of_the_user(cli):
    yahtzee_sim.evaluate(commonest, 20, out="long")
    Path("long/result.json").unlink()
    Path("own").mkdir()
    Path("own/checkpoint.json").write_text('{"version": 1}')
    for folder in ["long", "own"]:
        before = Path(folder, "checkpoint.json").read_text()
        with pytest.raises(ValueError, match="choose another out"):
            yahtzee_sim.evaluate(commonest, 10, out=folder)
        assert Path(folder, "checkpoint.json").read_text() == before


def test_evaluate_resumes_only_with_the_same_policy(cli):
    yahtzee_sim.evaluate(commonest, 20, out="o")
    assert "warnings" not in yahtzee_sim.evaluate(commonest, 40, out="o", resume=True)
    with pytest.raises(ValueError, match="no longer plays its stored games"):
        yahtzee_sim.evaluate(lambda obs, mask: 32 + mask[:, 32:].argmax(1), 60, out="o", resume=True)
