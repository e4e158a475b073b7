"""Many games in one Node process, as Stable-Baselines3 steps them."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._batch import CardOption
from ._connection import RulesOption
from ._env import YahtzeeVectorEnv
from ._match_env import YahtzeeMatchVectorEnv
from ._opponents import Opponents
from ._runs import evaluate

try:
    from stable_baselines3.common.callbacks import BaseCallback
    from stable_baselines3.common.monitor import Monitor
    from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices, VecEnvStepReturn
except ModuleNotFoundError as error:
    raise ModuleNotFoundError("yahtzee_sim.sb3 needs Stable-Baselines3: pip install stable-baselines3") from error

__all__ = ["ScoreCallback", "make_vec_env"]


class YahtzeeVecEnv(VecEnv):
    """An info has `illegal`. When its episode ends, it also has what `Monitor` would add, and the game's `total`."""

    def __init__(self, games: YahtzeeVectorEnv) -> None:
        self._games = games
        # By name and game: what `set_attr` gave to only some of the games.
        self._own_attributes: dict[str, dict[int, Any]] = {}
        super().__init__(games.num_envs, games.single_observation_space, games.single_action_space)
        self._began = time.time()
        self._returns = np.zeros(self.num_envs)
        self._lengths = np.zeros(self.num_envs, np.int64)

    def reset(self) -> NDArray[np.float32]:
        options = self._options[0]
        if any(
            each.keys() != options.keys() or not all(np.array_equal(each[key], options[key]) for key in each)
            for each in self._options
        ):
            raise ValueError("The games share one set of options. Give set_options one dict.")
        obs, _ = self._games.reset(seed=self._seeds[0], options=options)
        self._reset_seeds()
        self._reset_options()
        self._returns[:], self._lengths[:] = 0, 0
        return obs

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> VecEnvStepReturn:
        obs, rewards, terminated, truncated, info = self._games.step(self._actions)
        ended = terminated | truncated
        self._returns += rewards
        self._lengths += 1
        infos: list[dict[str, Any]] = [{"illegal": illegal} for illegal in info["illegal"].tolist()]
        seconds = round(time.time() - self._began, 6)
        for at in np.flatnonzero(ended).tolist():
            infos[at] = {
                "terminal_observation": info["final_obs"][at],
                "illegal": info["final_info"]["illegal"].item(at),
                "TimeLimit.truncated": truncated.item(at),
                "total": info["final_info"]["total"].item(at),
                "episode": {"r": self._returns.item(at), "l": self._lengths.item(at), "t": seconds},
            }
        self._returns[ended], self._lengths[ended] = 0, 0
        return obs, rewards, ended, infos

    def action_masks(self) -> NDArray[np.bool_]:
        return self._games.action_masks()

    def get_images(self) -> list[Any]:
        return list(self._games.render())

    def close(self) -> None:
        self._games.close()

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        own = self._own_attributes.get(attr_name, {})
        return [own[at] if at in own else getattr(self._games, attr_name) for at in self._places(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        if indices is None:
            self._own_attributes.pop(attr_name, None)
            setattr(self._games, attr_name, value)
        else:
            self._own_attributes.setdefault(attr_name, {}).update(dict.fromkeys(self._places(indices), value))

    def _places(self, indices: VecEnvIndices) -> list[int]:
        return [range(self.num_envs)[at] for at in self._get_indices(indices)]

    def env_method(self, method_name: str, *args: Any, indices: VecEnvIndices = None, **kwargs: Any) -> list[Any]:
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"The games have the methods action_masks and render, not {method_name!r}.")
        each = getattr(self._games, method_name)()
        return [each[at] for at in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type[Any], indices: VecEnvIndices = None) -> list[bool]:
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]


def make_vec_env(
    n_envs: int = 1,
    rules: RulesOption = "official",
    seed: int | None = None,
    *,
    card: CardOption = None,
    staggered: bool = False,
    opponents: Opponents | None = None,
) -> YahtzeeVecEnv:
    """A `VecEnv` with `action_masks()`. Its episodes are the games of `bench --seed`, for the last seed that it got.

    A model that is given a `seed` of its own passes that on, as it does to any `VecEnv`. With `opponents`, the
    games are those of `YahtzeeSimMatch-v0`.
    """
    if opponents is None:
        envs = YahtzeeVecEnv(YahtzeeVectorEnv(n_envs, rules, card, "rgb_array", staggered, "SameStep"))
    else:
        envs = YahtzeeVecEnv(YahtzeeMatchVectorEnv(n_envs, opponents, rules, card, "rgb_array", staggered, "SameStep"))
    if seed is not None:
        envs.seed(seed)
    return envs


class ScoreCallback(BaseCallback):
    """Logs a learning curve: after `every` steps of training, the model plays `games` games under its own rules.

    `score/mean` is luck-free, and `score/gap` is how far that lies below the optimal mean. Against opponents there is
    `score/share` in their place. `score/illegal` is the share of its training steps since the last line that were
    illegal. Each line is also kept in `history`.
    """

    def __init__(self, every: int = 100_000, games: int = 2000, seed: int | str = "curve") -> None:
        super().__init__()
        if every < 1 or games < 1:
            raise ValueError(f"every and games are at least 1, not {every} and {games}.")
        self.every, self.games, self.seed = every, games, seed
        self.history: list[dict[str, float]] = []
        self._steps = self._illegal = 0

    def _on_step(self) -> bool:
        infos = self.locals["infos"]
        self._steps += len(infos)
        self._illegal += sum(info["illegal"] for info in infos)
        if self.num_timesteps // self.every > (self.num_timesteps - len(infos)) // self.every:
            self._log()
        return True

    def _on_training_end(self) -> None:
        # The model has learnt from its last rollout since any line of that step.
        self._log()

    def _figures(self) -> dict[str, float]:
        rules, opponents = (self.training_env.get_attr(name, [0])[0] for name in ("rules", "opponents"))
        result = evaluate(self.model, self.games, self.seed, rules, review=True, opponents=opponents or None)
        if opponents:
            return {"share": next(row for row in result["ranking"] if row["name"] == "policy")["review"]["share"]}
        review = result["agents"][0]["review"]
        return {"mean": review["mean"], "gap": review["optimalMean"] - review["mean"]}

    def _log(self) -> None:
        illegal = self._illegal / self._steps if self._steps else self.history[-1]["illegal"] if self.history else 0.0
        figures = {**self._figures(), "illegal": illegal}
        self._steps = self._illegal = 0
        for name, value in figures.items():
            self.logger.record(f"score/{name}", value)
        self.logger.record("time/total_timesteps", self.num_timesteps, exclude="tensorboard")
        self.logger.dump(self.num_timesteps)
        earlier = [line for line in self.history if line["steps"] != self.num_timesteps]
        self.history = [*earlier, {"steps": self.num_timesteps, **figures}]
