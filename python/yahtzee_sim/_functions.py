"""Calls a user's policy or value function on what Node has sent, and gives the answer as Node takes it."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import checked_actions, to_numpy
from ._layout import Layout
from ._messages import Bytes
from ._models import policy_of_model
from ._modules import taking_numpy

LARGEST_ACTION = 2**31 - 1


def asking_policy(policy: Any) -> Callable[..., bytes]:
    choose = policy_of_model(policy) or taking_numpy(policy, "policy")

    def ask(layout: Layout, data: Bytes, /, **params: Any) -> bytes:
        observations, masks, _ = layout.observe(data)
        answer = choose(observations, masks.view(np.bool_), **params)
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
