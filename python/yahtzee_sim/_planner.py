from collections.abc import Callable, Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ._cards import Cards
from ._connection import Connected
from ._functions import asking_value
from ._layout import Floats


class Planner(Connected):
    """Plans one turn exactly, for the most points plus `value(cards)` of the card that is left.

    `value` is called once for a batch, with the distinct cards that can come next. A full card is worth 0.
    """

    def cards(self, obs: ArrayLike) -> Cards:
        """The cards of these observations."""
        node = self._node
        array = node.own_part(obs)
        rows = node.card_rows(node.child.ask({"call": "cards"}, node.row_bytes(array))[1])
        return node.cards(rows.reshape(*array.shape[:-1], rows.shape[1]))

    def action_values(self, obs: ArrayLike, value: Callable[..., Any]) -> Floats:
        """As `Solver.action_values`, with `value` in place of perfect play after this turn."""
        node = self._node
        array = node.own_part(obs)
        return self._plan("observations", node.row_bytes(array), value).reshape(*array.shape[:-1], node.actions)

    def backup(self, cards: Mapping[str, Any], value: Callable[..., Any]) -> Floats:
        """The points to come from each card before its turn's first roll; 0 if it is full."""
        rows = self._node.rows_of(cards)
        return self._plan("cards", rows.tobytes(), value).reshape(rows.shape[:-1])

    def _plan(self, kind: str, turns: bytes, value: Callable[..., Any]) -> Floats:
        node = self._node
        ask = asking_value(value)
        rows = node.card_rows(node.child.ask({"call": "plan", "from": kind}, turns)[1])
        values = ask(node, rows) if len(rows) else b""
        return node.child.ask({"call": "plan", "from": kind, "values": len(rows)}, values + turns)[1].view(np.float32)
