"""Calls a user's policy or value function on what Node has sent, and gives the answer as Node takes it."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import checked_actions, to_numpy
from ._layout import Layout
from ._messages import Bytes
from ._models import policy_of_model
from ._modules import taking_numpy

LARGEST_ACTION = 2**31 - 1


def _wants_width(error: Exception, wanted: int, given: int) -> bool:
    """Every library's error of shape names the size that it wanted, or both sizes of whatever the row was joined to."""
    sizes = {int(digits) for digits in re.findall(r"\d+", str(error))}
    return wanted < given and (
        wanted in sizes or any(size + given - wanted in sizes for size in sizes if size > wanted)
    )


def asking_policy(policy: Any) -> Callable[..., bytes]:
    choose = policy_of_model(policy) or taking_numpy(policy, "policy")
    # How much of an observation it takes, once it has answered.
    width: int | None = None

    def answer_to(observations: Any, masks: Any, own_width: int, params: dict[str, Any]) -> Any:
        """A policy that was trained alone fails on a table's observations, and from then on gets only its own card."""
        nonlocal width
        taken = width or observations.shape[1]
        try:
            answer = choose(np.ascontiguousarray(observations[:, :taken]), masks, **params)
        except Exception as error:
            if width is not None or not _wants_width(error, own_width, taken):
                raise
            taken = own_width
            answer = choose(np.ascontiguousarray(observations[:, :taken]), masks, **params)
        width = taken
        return answer

    def ask(layout: Layout, data: Bytes, /, **params: Any) -> bytes:
        observations, masks, _ = layout.observe(data)
        answer = answer_to(observations, masks.view(np.bool_), layout.slices["total"].stop, params)
        actions = checked_actions(answer, len(masks), "policy must return")
        if actions.dtype.itemsize > 2:
            actions = actions.clip(0 if actions.dtype.kind == "u" else -LARGEST_ACTION, LARGEST_ACTION)
        return actions.astype(np.int32).tobytes()

    return ask


def asking_value(value: Callable[..., Any]) -> Callable[..., bytes]:
    worth = taking_numpy(value, "value")

    def ask(layout: Layout, data: Bytes, /, **params: Any) -> bytes:
        rows = layout.card_rows(data)
        answers = to_numpy(worth(layout.cards(rows), **params))
        if answers.shape not in ((len(rows),), (len(rows), 1)):
            raise ValueError(f"value must return a number for each of {len(rows)} cards, not {answers.shape}.")
        if answers.dtype.kind not in "fiu":
            raise TypeError(f"value must return numbers, not {answers.dtype}.")
        return answers.astype(np.float64).tobytes()

    return ask
