"""Takes arrays from numpy or PyTorch, without importing the latter."""

import contextlib
import copy
import sys
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray


def to_numpy(values: Any) -> NDArray[Any]:
    return np.asarray(values.detach().cpu() if hasattr(values, "detach") else values)


def checked_actions(actions: Any, count: int, subject: str) -> NDArray[np.integer[Any]]:
    array = to_numpy(actions)
    if array.shape != (count,):
        raise ValueError(f"{subject} an action for each game, in the shape ({count},), not {array.shape}.")
    if array.dtype.kind not in "iu":
        raise TypeError(f"{subject} whole numbers, not {array.dtype}.")
    return array


def taking_numpy(function: Callable[..., Any], name: str) -> Callable[..., Any]:
    """A PyTorch module gets tensors on its own device. It, or a method of one, runs as in evaluation."""
    if not callable(function):
        raise TypeError(f"{name} must be a function, not {type(function).__name__}.")
    torch = sys.modules.get("torch")
    module = getattr(function, "__self__", function)
    if torch is None or not isinstance(module, torch.nn.Module):
        return function
    device = next((parameter.device for parameter in module.parameters()), None)

    def tensor(array: Any) -> Any:
        if isinstance(array, dict):
            tensors = copy.copy(array)
            tensors.update({key: tensor(column) for key, column in array.items()})
            return tensors
        return torch.as_tensor(array, device=device)

    def call(*arrays: Any, **params: Any) -> Any:
        with evaluating(module):
            return function(*(map(tensor, arrays) if module is function else arrays), **params)

    return call


@contextlib.contextmanager
def evaluating(module: Any) -> Iterator[None]:
    """Runs a PyTorch module as in evaluation, and leaves it as it was."""
    modes = [(part, part.training) for part in module.modules()]
    module.eval()
    try:
        with sys.modules["torch"].no_grad():
            yield
    finally:
        for part, training in modes:
            part.training = training
