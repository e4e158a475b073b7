"""One rule set in a Node process, and its observations. Node lays them out as bytes, and says what to divide by."""

import os
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._child import Bytes, Child

RulesOption = str | os.PathLike[str] | Mapping[str, Any]
Floats = NDArray[np.float32]


class Connection:
    def __init__(self, rules: RulesOption) -> None:
        if not isinstance(rules, str | os.PathLike | Mapping):
            raise TypeError(f"rules is a name, a path or a dict, not {type(rules).__name__}.")
        self.child = Child()
        try:
            opened, _ = self.child.ask({"call": "open", "rules": rules})
        except BaseException:
            self.child.close()
            raise
        self.rules: dict[str, Any] = opened["rules"]
        self.actions: int = opened["actions"]
        fields = opened["fields"]
        sizes = [field["size"] for field in fields]
        ends = np.cumsum(sizes).tolist()
        self.width: int = ends[-1]
        self.layout = {each["name"]: slice(end - each["size"], end) for each, end in zip(fields, ends, strict=True)}
        self.divisors: Floats = np.repeat([field["divisor"] for field in fields], sizes).astype(np.float32)
        self.highs: Floats = np.repeat([field["most"] for field in fields], sizes).astype(np.float32) / self.divisors

    def observe(self, data: Bytes) -> tuple[Floats, NDArray[np.int8], NDArray[np.uint16]]:
        """The observations, masks and totals in a reply."""
        count = len(data) // (2 + self.width + self.actions)
        masks_start = count * (2 + self.width)
        totals = data[: 2 * count].view(np.uint16)
        observations = data[2 * count : masks_start].reshape(count, self.width).astype(np.float32)
        observations[:, -1] = totals
        observations /= self.divisors
        return observations, data[masks_start:].view(np.int8).reshape(count, self.actions), totals
