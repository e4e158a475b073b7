from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


class Cards(dict[str, NDArray[Any]]):
    """Cards between turns, a row each. The three arrays can be read as attributes or as keys."""

    # The names of the columns of `open`.
    boxes: Sequence[str] = ()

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

    def columns(self) -> dict[str, NDArray[Any]]:
        """A flat array for each box and each number, as `pandas.DataFrame` takes them."""
        names = self.boxes or [f"box_{at}" for at in range(self.open.shape[-1])]
        boxes = {name.replace("-", "_"): self.open[..., at].ravel() for at, name in enumerate(names)}
        return {**boxes, "upper_needed": self.upper_needed.ravel(), "yahtzee_scored": self.yahtzee_scored.ravel()}
