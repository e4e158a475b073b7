from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._child import Bytes


class Cards(dict[str, NDArray[Any]]):
    """Cards between turns, a row each. The three arrays can be read as attributes or as keys."""

    @property
    def open(self) -> NDArray[np.bool_]:
        """By card and box: whether it is still to fill."""
        return self["open"]

    @property
    def upper_needed(self) -> NDArray[np.int64]:
        """The points short of the upper bonus; 0 once that is earned or out of reach."""
        return self["upper_needed"]

    @property
    def yahtzee_scored(self) -> NDArray[np.bool_]:
        """Whether the Yahtzee box holds points, under rules where that changes later turns."""
        return self["yahtzee_scored"]


def card_rows(data: Bytes, boxes: int) -> Bytes:
    return data.reshape(-1, boxes + 2)


def cards_in(rows: Bytes) -> Cards:
    return Cards(open=rows[:, :-2] > 0, upper_needed=rows[:, -2].astype(np.int64), yahtzee_scored=rows[:, -1] > 0)
