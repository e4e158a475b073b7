"""Observations and cards under one rule set. Node lays them out as bytes, and says what to divide by."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import to_numpy
from ._cards import Cards
from ._messages import Bytes, Fields

Floats = NDArray[np.float32]
MOST_OPPONENTS = 11


class Layout:
    def __init__(self, described: Fields) -> None:
        self.rules: dict[str, Any] = described["rules"]
        self.boxes: list[str] = self.rules["boxes"]
        self.actions: int = described["actions"]
        fields = described["fields"]
        sizes = [field["size"] for field in fields]
        ends = np.cumsum(sizes).tolist()
        self.width: int = ends[-1]
        self.slices = {each["name"]: slice(end - each["size"], end) for each, end in zip(fields, ends, strict=True)}
        self.divisors: Floats = np.repeat([field["divisor"] for field in fields], sizes).astype(np.float32)
        self.highs: Floats = np.repeat([field["most"] for field in fields], sizes).astype(np.float32) / self.divisors
        # The player's own total, and then each opponent's.
        self.total_columns = [self.slices[field["name"]].start for field in fields if field.get("isTotal")]
        self.opponents = len(self.total_columns) - 1
        # The totals, a row and a mask.
        self.observed_bytes = 2 * len(self.total_columns) + self.width + self.actions

    def observe(self, data: Bytes) -> tuple[Floats, NDArray[np.int8], NDArray[np.uint16]]:
        """The observations, masks and totals in a message."""
        count = len(data) // self.observed_bytes
        rows_start = 2 * len(self.total_columns) * count
        masks_start = rows_start + count * self.width
        totals = data[:rows_start].view(np.uint16).reshape(count, len(self.total_columns))
        observations = data[rows_start:masks_start].reshape(count, self.width).astype(np.float32)
        for seat, column in enumerate(self.total_columns):
            observations[:, column] = totals[:, seat]
        observations /= self.divisors
        return observations, data[masks_start:].view(np.int8).reshape(count, self.actions), totals[:, 0]

    def opponents_in(self, width: int) -> int:
        """How many opponents' cards follow this layout in an observation of that width. 0 if it has no such width."""
        opponents, rest = divmod(width - self.width, len(self.boxes) + 3)
        return opponents if 0 < opponents <= MOST_OPPONENTS and rest == 0 else 0

    def own_part(self, obs: ArrayLike) -> NDArray[Any]:
        """As `checked`, without the opponents of a match's observations."""
        array = to_numpy(obs)
        return self.checked(array[..., : self.width] if array.ndim and self.opponents_in(array.shape[-1]) else array)

    def checked(self, obs: ArrayLike) -> NDArray[Any]:
        """One observation, or a batch of any shape."""
        array = to_numpy(obs)
        if array.dtype.kind not in "fiub":
            raise TypeError(f"Observations are numbers, not {array.dtype}.")
        if array.shape[-1:] != (self.width,):
            raise ValueError(f"An observation under {self.rules['name']} has {self.width} entries, not {array.shape}.")
        return array

    def row_bytes(self, obs: NDArray[Any]) -> bytes:
        if not ((obs >= 0) & (obs <= self.highs * 1.001)).all():
            raise ValueError("Observations must lie in the observation space. Pass them before any normalising.")
        whole = np.rint(obs * self.divisors)
        whole[..., self.total_columns] = 0
        return bytes(whole.astype(np.uint8).tobytes())

    def position_bytes(self, obs: NDArray[Any]) -> bytes:
        """The totals, and then the rows."""
        rows = self.row_bytes(obs)
        totals = obs[..., self.total_columns] * self.divisors[self.total_columns]
        return bytes(np.rint(totals).astype(np.uint16).tobytes()) + rows

    def card_rows(self, data: Bytes) -> Bytes:
        return data.reshape(-1, len(self.boxes) + 2)

    def cards(self, rows: Bytes) -> Cards:
        needed = rows[..., -2].astype(np.int64)
        cards = Cards(open=rows[..., :-2] > 0, upper_needed=needed, yahtzee_scored=rows[..., -1] > 0)
        cards.boxes = self.boxes
        return cards

    def rows_of(self, cards: Mapping[str, Any]) -> Bytes:
        keys = ("open", "upper_needed", "yahtzee_scored")
        if not isinstance(cards, Mapping) or not all(key in cards for key in keys):
            raise TypeError("cards must be Cards, such as those of planner.cards(obs).")
        boxes, needed, scored = (to_numpy(cards[key]) for key in keys)
        if boxes.shape != (*needed.shape, len(self.boxes)) or scored.shape != needed.shape:
            shapes = f"{boxes.shape}, {needed.shape} and {scored.shape}"
            raise ValueError(f"Each card has {len(self.boxes)} boxes and two numbers, but the shapes are {shapes}.")
        if not ((needed >= 0) & (needed <= self.rules["upperThreshold"]) & (needed % 1 == 0)).all():
            raise ValueError(f"upper_needed is a whole number from 0 to {self.rules['upperThreshold']}.")
        rows: Bytes = np.concatenate([boxes != 0, needed[..., None], scored[..., None] != 0], -1).astype(np.uint8)
        return rows
