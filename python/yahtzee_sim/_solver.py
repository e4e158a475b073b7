import numpy as np
from numpy.typing import ArrayLike

from ._arrays import to_numpy
from ._cards import Cards
from ._connection import Connected
from ._layout import Floats, Layout

# Bounds the memory of both processes, whatever the size of a batch.
ROWS_AT_ONCE = 2**17


class Solver(Connected):
    """Perfect play for the highest mean. The game is solved on first use."""

    def action_values(self, obs: ArrayLike) -> Floats:
        """The points to come after each action, its own included; -inf where it is illegal, and 0 after the game.

        `obs` is one observation, or a batch of any shape.
        """
        node = self._node
        array = node.own_part(obs)
        rows = array.reshape(-1, node.width)
        values = np.empty((len(rows), node.actions), np.float32)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[start : start + ROWS_AT_ONCE]
            _, data = node.child.ask({"call": "actionValues", "first": start}, node.row_bytes(part))
            values[start : start + len(part)] = data.view(np.float32).reshape(-1, node.actions)
        return values.reshape(*array.shape[:-1], node.actions)

    def win_values(self, obs: ArrayLike, endgame: int = 0) -> Floats:
        """The chance of winning after each action, for observations of a match; -inf where it is illegal.

        It assumes that everyone plays for the mean after this turn. Against one opponent, it is that of perfect play
        by both once neither has more than `endgame` boxes open.
        """
        node = self._node
        array = to_numpy(obs)
        opponents = node.opponents_in(array.shape[-1]) if array.ndim else 0
        if opponents == 0:
            raise ValueError(
                f"win_values takes observations of YahtzeeSimMatch-v0 under {node.rules['name']}, not {array.shape}."
            )
        layout = Layout(node.child.ask({"call": "layout", "opponents": opponents})[0])
        rows = layout.checked(array).reshape(-1, layout.width)
        values = np.empty((len(rows), node.actions), np.float32)
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = rows[start : start + ROWS_AT_ONCE]
            fields = {"call": "winValues", "first": start, "opponents": opponents, "endgame": endgame}
            _, data = node.child.ask(fields, layout.position_bytes(part))
            values[start : start + len(part)] = data.view(np.float32).reshape(-1, node.actions)
        return values.reshape(*array.shape[:-1], node.actions)

    def card_values(self) -> tuple[Cards, Floats]:
        """Every card that a turn can start from, and the points to come from each."""
        node = self._node
        _, data = node.child.ask({"call": "cardValues"})
        values_end = 4 * (len(data) // (4 + len(node.boxes) + 2))
        return node.cards(node.card_rows(data[values_end:])), data[:values_end].view(np.float32)
