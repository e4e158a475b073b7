"""Takes arrays from numpy or PyTorch, without importing the latter."""

from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_numpy(values: Any) -> NDArray[Any]:
    if not hasattr(values, "detach"):
        return np.asarray(values)
    tensor = values.detach().cpu()
    # numpy has no bfloat16.
    return np.asarray(tensor.float() if str(tensor.dtype) == "torch.bfloat16" else tensor)


def checked_actions(actions: Any, count: int, subject: str) -> NDArray[np.integer[Any]]:
    array = to_numpy(actions)
    if array.shape != (count,):
        raise ValueError(f"{subject} an action for each game, in the shape ({count},), not {array.shape}.")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{subject} whole numbers, not {array.dtype}.")
    return array
