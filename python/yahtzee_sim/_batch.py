"""Games in a Node process: what the single environment and the vector share."""

import operator
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from gymnasium.utils import EzPickle
from numpy.typing import NDArray

from ._command import YahtzeeSimError
from ._connection import Connection, RulesOption
from ._layout import Floats
from ._messages import Bytes
from ._opponents import Opponents, ask_with_policies, askings_of, names_of
from ._picture import draw

Info = dict[str, Any]
Flags = NDArray[np.bool_]
CardOption = str | Mapping[str, int] | None
RESET_OPTIONS = ("card", "seed", "game", "obs")
PICKLE_VERSION = 2


class Step(NamedTuple):
    observations: Floats
    masks: NDArray[np.int8]
    totals: NDArray[np.uint16]
    rewards: Floats
    # Rows for terminated, truncated and illegal.
    flags: Flags
    # With same-step autoreset: the last observations, masks and totals of the games that ended, as Node sent them.
    finals: Bytes


class Batch(EzPickle):
    _opponents: Opponents = ()

    def __init__(self, rules: RulesOption, size: int, card: CardOption, **modes: bool) -> None:
        self._size = operator.index(size)
        self._setup = {"call": "environment", "size": self._size, "card": card, **modes}
        self._connect(rules)
        self._last: Step | None = None
        # The np_random that the dice now follow from.
        self._generator: np.random.Generator | None = None
        self.rules = self._node.rules
        self.boxes = self._node.boxes
        self.layout = self._node.slices

    @property
    def opponents(self) -> Opponents:
        return self._opponents

    def _connect(self, rules: RulesOption) -> None:
        self._askings = askings_of(self._opponents)
        self._node = Connection(rules, len(self._opponents))
        self._node.child.ask(
            {**self._setup, "opponents": names_of(self._opponents)} if self._opponents else self._setup
        )

    def __getstate__(self) -> dict[str, Any]:
        """A copy has a Node process of its own, and the same dice to come. One that was closed keeps no game."""
        if not self._node.child.close.alive:
            return {"_ezpickle_args": self._ezpickle_args, "_ezpickle_kwargs": self._ezpickle_kwargs}
        own = {key: value for key, value in vars(self).items() if key not in ("_node", "_last", "_askings")}
        memory, positions = self._node.child.ask({"call": "memory"})
        games = self._last and (tuple(self._last), memory, positions.tobytes())
        return {"version": PICKLE_VERSION, "attributes": own, "games": games}

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "version" not in state:
            # EzPickle would copy a second environment, and a vector closes its process when that one is collected.
            type(self).__init__(self, *state["_ezpickle_args"], **state["_ezpickle_kwargs"])
            return
        if state["version"] > PICKLE_VERSION:
            raise YahtzeeSimError("This environment was pickled by a later release. Bring yahtzee_sim up to date.")
        vars(self).update(state["attributes"], _last=None)
        self._connect(self.rules)
        if state["games"]:
            last, memory, positions = state["games"]
            self._last = Step(*last)
            self._node.child.ask({"call": "restore", **memory}, positions)

    def _spaces(self) -> tuple[spaces.Box, "spaces.Discrete[Any]"]:
        return spaces.Box(0, self._node.highs, dtype=np.float32), spaces.Discrete(self._node.actions)

    def _reset(self, seed: int | None, options: Info | None, generator: np.random.Generator, **places: Any) -> Step:
        start = {"seed": seed, **(options or {})}
        for key in start:
            if key not in RESET_OPTIONS:
                raise ValueError(f"Unknown option {key!r}. Choose from {', '.join(RESET_OPTIONS)}.")
        positions = self._positions(start.pop("obs", None), start)
        if start["seed"] is None and generator is not self._generator:
            start["seed"] = generator.integers(2**63)
        self._generator = generator
        # As text, since JSON would round a large number.
        start["seed"] = None if start["seed"] is None else str(start["seed"])
        return self._play({"call": "reset", **start, **places}, positions)

    def _positions(self, obs: Any, start: Info) -> bytes:
        if obs is None:
            return b""
        if start.get("card") is not None:
            raise ValueError("An observation has its own card. Give one of the options 'obs' and 'card'.")
        array = self._node.checked(obs)
        if array.shape[:-1] != (self._size,) and (array.ndim, self._size) != (1, 1):
            wanted = (self._size, self._node.width)
            raise ValueError(f"'obs' needs an observation for each game, in the shape {wanted}, not {array.shape}.")
        return self._node.position_bytes(array)

    def _step(self, actions: bytes) -> Step:
        return self._play(None, actions)

    def _play(self, fields: Info | None, data: bytes) -> Step:
        if not any(self._askings):
            return self._read(self._node.child.ask(fields, data)[1])
        # A policy that fails leaves the games half played, so they then need a reset.
        self._last = None
        return self._read(ask_with_policies(self._node, self._askings, fields, data)[1])

    def _read(self, data: Bytes) -> Step:
        size = self._size
        flags = data[4 * size : 7 * size].view(np.bool_).reshape(3, size)
        end = (7 + self._node.observed_bytes) * size
        observed = self._node.observe(data[7 * size : end])
        self._last = Step(*observed, data[: 4 * size].view(np.float32), flags, data[end:])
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
        faces = (row["dice"].reshape(-1, 6).argmax(1) + 1).tolist()
        if mode == "rgb_array":
            return draw(faces, int(row["rolls_left"].argmax()), (row["open"] > 0).tolist())
        dice = " ".join(map(str, faces))
        boxes = ", ".join(box for box, is_open in zip(self.boxes, row["open"], strict=True) if is_open)
        others = [str(round(row[f"opponent_{each + 1}_total"].item() * 1000)) for each in range(self._node.opponents)]
        total = f"{step.totals[at]} against {', '.join(others)}" if others else step.totals[at]
        return f"dice {dice}, rolls left {row['rolls_left'].argmax()}, total {total}\nopen: {boxes or 'none'}"
