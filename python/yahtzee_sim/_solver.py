from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._arrays import to_numpy
from ._cards import Cards, card_rows, cards_in
from ._connection import Connection, Floats, RulesOption

# Bounds the memory of both processes, whatever the size of a batch.
ROWS_AT_ONCE = 2**17


class Solver:
    """Perfect play for the highest mean. The game is solved on first use."""

    def __init__(self, rules: RulesOption = "official") -> None:
        self._node = Connection(rules)

    def action_values(self, obs: ArrayLike) -> Floats:
        """The points to come after each action, its own included; -inf where it is illegal, and 0 after the game.

        `obs` is one observation, or a batch of any shape.
        """
        node, array = self._node, to_numpy(obs)
        if array.dtype.kind not in "fiub":
            raise TypeError(f"Observations are numbers, not {array.dtype}.")
        if array.shape[-1:] != (node.width,):
            raise ValueError(f"An observation under {node.rules['name']} has {node.width} entries, not {array.shape}.")
        rows = array.reshape(-1, node.width)
        values = np.empty((len(rows), node.actions), np.float32)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[start : start + ROWS_AT_ONCE]
            if not ((part >= 0) & (part <= node.highs * 1.001)).all():
                raise ValueError("Observations must lie in the observation space. Pass them before any normalising.")
            whole = np.rint(part * node.divisors)
            whole[:, -1] = 0
            _, data = node.child.ask({"call": "actionValues", "first": start}, whole.astype(np.uint8).tobytes())
            values[start : start + len(part)] = data.view(np.float32).reshape(-1, node.actions)
        return values.reshape(*array.shape[:-1], node.actions)

    def card_values(self) -> tuple[Cards, Floats]:
        """Every card that a turn can start from, and the points to come from each."""
        _, data = self._node.child.ask({"call": "cardValues"})
        boxes = len(self._node.rules["boxes"])
        values_end = 4 * (len(data) // (4 + boxes + 2))
        return cards_in(card_rows(data[values_end:], boxes)), data[:values_end].view(np.float32)

    def close(self) -> None:
        self._node.child.close()

    def __enter__(self) -> "Solver":
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()
