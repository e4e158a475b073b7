"""The words of the agent `llm`, so that a model is trained on the prompt and the reader that it is scored by."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._arrays import checked_actions, to_numpy
from ._connection import Connected
from ._layout import Layout

# Bounds the size of a message, since a prompt is far larger than its observation.
ROWS_AT_ONCE = 2**12


class Text(Connected):
    """Each method takes a batch of observations, alone or of a match. One observation counts as a batch of one."""

    def prompts(self, obs: ArrayLike, template: str | None = None) -> list[str]:
        """What `llm` sends. In a `template`, {rules}, {position} and {answer} stand for the parts of ours."""
        if template is not None and "{position}" not in template:
            raise ValueError("template is the text of a prompt, with {position} in it.")
        return self._ask(obs, template=template)

    def actions(self, obs: ArrayLike, replies: Sequence[str]) -> NDArray[np.int64]:
        """The action that each reply gives, or -1 where it is refused."""
        if isinstance(replies, str) or not all(isinstance(reply, str) for reply in replies):
            raise TypeError("replies is a list of texts, one for each observation.")
        return np.array(self._ask(obs, replies=list(replies)), np.int64)

    def moves(self, obs: ArrayLike, actions: ArrayLike) -> list[str]:
        """Each action in the words that the prompt asks for."""
        given = np.atleast_1d(to_numpy(actions))
        return self._ask(obs, actions=checked_actions(given, len(given), "moves() takes").tolist())

    def _ask(self, obs: ArrayLike, template: str | None = None, **lists: list[Any]) -> list[Any]:
        node = self._node
        array = to_numpy(obs)
        opponents = node.opponents_in(array.shape[-1]) if array.ndim else 0
        layout = Layout(node.child.ask({"call": "layout", "opponents": opponents})[0]) if opponents else node
        rows = layout.checked(array).reshape(-1, layout.width)
        for name, values in lists.items():
            if len(values) != len(rows):
                raise ValueError(f"There are {len(rows)} observations, but {len(values)} {name}.")
        found: list[Any] = []
        for start in range(0, len(rows), ROWS_AT_ONCE):
            part = slice(start, start + ROWS_AT_ONCE)
            fields = {name: values[part] for name, values in lists.items()}
            request = {"call": "text", "first": start, "opponents": opponents, "template": template, **fields}
            found += node.child.ask(request, layout.position_bytes(rows[part]))[0]["found"]
        return found
