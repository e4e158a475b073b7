"""YahtzeeSim-v0, as one game and as a native vector of games."""

import operator
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from ._arrays import checked_actions
from ._batch import Batch, CardOption, Flags, Info, Step
from ._connection import RulesOption
from ._layout import Floats

RENDER_MODES = ["ansi", "rgb_array"]
AUTORESET_MODES = (AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP)


def _checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is 'ansi', 'rgb_array' or None, not {mode!r}.")
    return mode


class YahtzeeEnv(Batch, gymnasium.Env[Floats, Any]):
    """With five dice, actions 0 to 31 keep those whose bits are set, and 32 + i scores box i. Rewards are points."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(self, rules: RulesOption = "official", card: CardOption = None, render_mode: str | None = None):
        EzPickle.__init__(self, rules, card, render_mode)
        self.render_mode = _checked_render_mode(render_mode)
        Batch.__init__(self, rules, 1, card)
        self.observation_space, self.action_space = self._spaces()
        self._ended = False

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Floats, Info]:
        gymnasium.Env.reset(self, seed=seed)
        step = self._reset(seed, options, self.np_random)
        self._ended = False
        return step.observations[0], {"action_mask": step.masks[0], "illegal": False, "total": int(step.totals[0])}

    def step(self, action: Any) -> tuple[Floats, float, bool, bool, Info]:
        number = operator.index(action)
        if not 0 <= number < self._node.actions:
            raise self._refuse(number)
        if self._ended or self._last is None:
            raise ResetNeeded("No game is in progress. Call reset().")
        observations, masks, totals, rewards, flags, _ = self._step(bytes((number,)))
        (terminated,), (truncated,), (illegal,) = flags.tolist()
        self._ended = terminated or truncated
        info = {"action_mask": masks[0], "illegal": illegal, "total": totals.item()}
        return observations[0], rewards.item(), terminated, truncated, info

    def action_masks(self) -> Flags:
        return np.not_equal(self._current().masks[0], 0)  # type: ignore[no-any-return]

    def render(self) -> Any:
        return self._picture(0, self.render_mode) if self.render_mode else None

    def close(self) -> None:
        self._node.child.close()


class YahtzeeVectorEnv(Batch, VectorEnv[Floats, Any, Any]):
    """Many games in one Node process. By default, one that has ended ignores its next action, and starts the next."""

    metadata = {**YahtzeeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesOption = "official",
        card: CardOption = None,
        render_mode: str | None = None,
        staggered: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ):
        EzPickle.__init__(self, num_envs, rules, card, render_mode, staggered, autoreset_mode)
        self.render_mode = _checked_render_mode(render_mode)
        mode = next((each for each in AUTORESET_MODES if autoreset_mode in (each, each.value)), None)
        if mode is None:
            raise ValueError(f"autoreset_mode is 'NextStep' or 'SameStep', not {autoreset_mode!r}.")
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        Batch.__init__(self, rules, num_envs, card, staggered=bool(staggered), sameStep=mode is AutoresetMode.SAME_STEP)
        self.num_envs = self._size
        self.single_observation_space, self.single_action_space = self._spaces()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Floats, Info]:
        """With a list of seeds, each game is that of a single environment. `reset_mask` resets only some."""
        options, places = dict(options or {}), dict[str, Any]()
        if "reset_mask" in options:
            self._current()
            places["only"] = self._for_each(options.pop("reset_mask"), "reset_mask")
        if isinstance(seed, Sequence | np.ndarray):
            seeds = self._for_each(seed, "A list of seeds")
            places["seeds"] = [None if each is None else str(operator.index(each)) for each in seeds]
            seed = None
        VectorEnv.reset(self, seed=seed)
        step = self._reset(seed, options, self.np_random, **places)
        return step.observations, self._info(step)

    def _for_each(self, values: Any, name: str) -> list[Any]:
        if np.shape(values) != (self.num_envs,):
            raise ValueError(f"{name} needs an entry for each of {self.num_envs} games, not {np.shape(values)}.")
        return list(values)

    def step(self, actions: Any) -> tuple[Floats, Floats, Flags, Flags, Info]:
        numbers = checked_actions(actions, self.num_envs, "step() takes")
        for extreme in (int(numbers.min()), int(numbers.max())):
            if not 0 <= extreme < self._node.actions:
                raise self._refuse(extreme)
        self._current()
        step = self._step(numbers.astype(np.uint8).tobytes())
        # Copies, so that a stored reward or flag does not keep the whole reply alive.
        return step.observations, step.rewards.copy(), step.flags[0].copy(), step.flags[1].copy(), self._info(step)

    def action_masks(self) -> Flags:
        return self._current().masks.astype(np.bool_)

    def render(self) -> Any:
        return tuple(self._picture(at, self.render_mode) for at in range(self.num_envs)) if self.render_mode else None

    def close_extras(self, **kwargs: Any) -> None:
        # Gymnasium also closes a vector whose construction failed.
        if hasattr(self, "_node"):
            self._node.child.close()

    def _info(self, step: Step) -> Info:
        info: Info = {"action_mask": step.masks, "illegal": step.flags[2].copy(), "total": step.totals.astype(np.int64)}
        marked = _marked(info, np.ones(self.num_envs, np.bool_))
        return marked | self._final_info(step, info) if len(step.finals) else marked

    def _final_info(self, step: Step, info: Info) -> Info:
        """Moves to `final_info` what `info` says of the games that ended."""
        ended = step.flags[0] | step.flags[1]
        observations, masks, totals = self._node.observe(step.finals)
        last = {key: np.zeros_like(column) for key, column in info.items()}
        last["action_mask"][ended], last["total"][ended] = masks, totals
        last["illegal"], info["illegal"][:] = info["illegal"] & ended, info["illegal"] & ~ended
        each = np.full(self.num_envs, None)
        for at, observation in zip(np.flatnonzero(ended).tolist(), observations, strict=True):
            each[at] = observation
        return _marked({"final_obs": each, "final_info": _marked(last, ended)}, ended)


def _marked(info: Info, games: Flags) -> Info:
    """Adds Gymnasium's mark of which games have each key."""
    return info | {f"_{key}": games.copy() for key in info}
