"""YahtzeeSim-v0, as one game and as a native vector of games."""

import operator
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import gymnasium
import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ._arrays import checked_actions
from ._child import Bytes
from ._connection import Connection, Floats, RulesOption
from ._picture import draw

Info = dict[str, Any]
Flags = NDArray[np.bool_]
CardOption = str | Mapping[str, int] | None
RESET_OPTIONS = ("card", "seed", "game")
RENDER_MODES = ["ansi", "rgb_array"]


class Step(NamedTuple):
    observations: Floats
    masks: NDArray[np.int8]
    totals: NDArray[np.uint16]
    rewards: Floats
    # Rows for terminated, truncated and illegal.
    flags: Flags


class Batch:
    """What the two environments share."""

    def __init__(self, rules: RulesOption, size: int, card: CardOption) -> None:
        self._size = operator.index(size)
        self._node = Connection(rules)
        self._node.child.ask({"call": "environment", "size": self._size, "card": card})
        self._last: Step | None = None
        # The np_random that the dice now follow from.
        self._generator: np.random.Generator | None = None
        self.rules = self._node.rules
        self.boxes: list[str] = self.rules["boxes"]
        self.layout = self._node.layout

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[Any]"]:
        return spaces.Box(0, self._node.highs, dtype=np.float32), spaces.Discrete(self._node.actions)

    def _reset(self, seed: int | None, options: Info | None, generator: np.random.Generator, **places: Any) -> Step:
        start = {"seed": seed, **(options or {})}
        for key in start:
            if key not in RESET_OPTIONS:
                raise ValueError(f"Unknown option {key!r}. Choose from {', '.join(RESET_OPTIONS)}.")
        if start["seed"] is None and generator is not self._generator:
            start["seed"] = generator.integers(2**63)
        self._generator = generator
        # As text, since JSON would round a large number.
        start["seed"] = None if start["seed"] is None else str(start["seed"])
        return self._read(self._node.child.ask({"call": "reset", **start, **places})[1])

    def _step(self, actions: bytes) -> Step:
        return self._read(self._node.child.ask(None, actions)[1])

    def _read(self, data: Bytes) -> Step:
        size = self._size
        flags = data[4 * size : 7 * size].view(np.bool_).reshape(3, size)
        self._last = Step(*self._node.observe(data[7 * size :]), data[: 4 * size].view(np.float32), flags)
        return self._last

    def _current(self) -> Step:
        if self._last is None:
            raise ResetNeeded("Call reset() first.")
        return self._last

    def _refuse(self, action: int) -> ValueError:
        return ValueError(f"An action is a number from 0 to {self._node.actions - 1}, not {action}.")

    def _picture(self, at: int, mode: str) -> Any:
        step = self._current()
        row = {name: step.observations[at, part] for name, part in self.layout.items()}
        faces = (row["dice"].reshape(5, 6).argmax(1) + 1).tolist()
        if mode == "rgb_array":
            return draw(faces, int(row["rolls_left"].argmax()), (row["open"] > 0).tolist())
        dice = " ".join(map(str, faces))
        boxes = ", ".join(box for box, is_open in zip(self.boxes, row["open"], strict=True) if is_open)
        return f"dice {dice}, rolls left {row['rolls_left'].argmax()}, total {step.totals[at]}\nopen: {boxes or 'none'}"


def _checked_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f"render_mode is 'ansi', 'rgb_array' or None, not {mode!r}.")
    return mode


class YahtzeeEnv(Batch, gymnasium.Env[Floats, Any], EzPickle):
    """Actions 0 to 31 keep the dice whose bits are set, and 32 + i scores box i. The reward is the points gained."""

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
        observations, masks, totals, rewards, flags = self._step(bytes((number,)))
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


class YahtzeeVectorEnv(Batch, VectorEnv[Floats, Any, Any], EzPickle):
    """Many games in one Node process. A game that has ended ignores its next action, and starts the next game."""

    metadata = {**YahtzeeEnv.metadata, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        num_envs: int = 1,
        rules: RulesOption = "official",
        card: CardOption = None,
        render_mode: str | None = None,
    ):
        EzPickle.__init__(self, num_envs, rules, card, render_mode)
        self.render_mode = _checked_render_mode(render_mode)
        Batch.__init__(self, rules, num_envs, card)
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
        # Gymnasium's mark of which games have each key.
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
