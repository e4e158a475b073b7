"""What the bench and exact commands give, for a Python function."""

import contextlib
import numbers
import os
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ._arrays import checked_actions, taking_numpy, to_numpy
from ._cards import card_rows, cards_in
from ._child import Fields, Reply
from ._connection import Connection, RulesOption

Folder = str | os.PathLike[str] | None
CARDS_AT_ONCE = 2**16
LARGEST_ACTION = 2**31 - 1


def _start(node: Connection, out: Folder, **fields: Any) -> Reply:
    if not isinstance(fields["name"], str):
        raise TypeError(f"name is text, not {type(fields['name']).__name__}.")
    given = {key: value for key, value in fields.items() if value is not None}
    return node.child.ask(given if out is None else {**given, "out": os.fspath(out)})


def _whole(value: Any, name: str) -> int:
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number, not {type(value).__name__}.")
    if not float(value).is_integer():
        raise ValueError(f"{name} is a whole number, not {value}.")
    return int(float(value))


def _reported(result: Fields) -> Fields:
    agent = result["agents"][0]
    if failure := agent.get("failure"):
        where = "" if failure["game"] is None else f" in game {failure['game']}"
        warnings.warn(f"{agent['name']} failed{where}: {failure['message']}", RuntimeWarning, stacklevel=3)
    for warning in result.get("warnings", []):
        warnings.warn(warning, RuntimeWarning, stacklevel=3)
    return result


def evaluate(
    policy: Callable[[Any, Any], Any],
    games: int = 100_000,
    seed: int | str | None = 7,
    rules: RulesOption = "official",
    review: bool = False,
    out: Folder = None,
    *,
    name: str = "policy",
    target: int | None = None,
    per_game: bool = False,
    force: bool = False,
    resume: bool = False,
    batch_size: int = 4096,
) -> dict[str, Any]:
    """Plays `policy(obs, mask) -> actions` on the dice of `bench --seed`, and returns the result record.

    An illegal action is a `failure` in the record, with a warning. An exception in the policy is raised here.
    """
    choose = taking_numpy(policy, "policy")
    if not isinstance(seed, numbers.Integral | str | None):
        raise TypeError(f"seed is a whole number or text, not {type(seed).__name__}.")
    if per_game and out is None:
        raise ValueError("per_game writes games.csv, so it needs out.")
    sizes = {"games": _whole(games, "games"), "batchSize": _whole(batch_size, "batch_size")}
    if target is not None:
        sizes["target"] = _whole(target, "target")
    flags = {"review": bool(review), "perGame": bool(per_game), "force": bool(force), "resume": bool(resume)}
    node = Connection(rules)
    with contextlib.closing(node.child):
        text = None if seed is None else str(seed)
        reply, data = _start(node, out, call="evaluate", name=name, seed=text, **sizes, **flags)
        while "result" not in reply:
            observations, masks, _ = node.observe(data)
            actions = checked_actions(choose(observations, masks.view(np.bool_)), len(masks), "policy must return")
            if actions.dtype.itemsize > 2:
                actions = actions.clip(0 if actions.dtype.kind == "u" else -LARGEST_ACTION, LARGEST_ACTION)
            reply, data = node.child.ask(None, actions.astype(np.int32).tobytes())
    return _reported(reply["result"])


def exact(
    value: Callable[[Any], Any],
    rules: RulesOption = "official",
    out: Folder = None,
    *,
    name: str = "value",
    force: bool = False,
) -> dict[str, Any]:
    """The exact figures of the player that plans each turn for its points plus `value(cards)` of the card left."""
    worth = taking_numpy(value, "value")
    node = Connection(rules)
    with contextlib.closing(node.child):
        _, data = _start(node, out, call="exact", name=name, force=bool(force))
        rows = card_rows(data, len(node.rules["boxes"]))
        values = np.empty(len(rows))
        for start in range(0, len(rows), CARDS_AT_ONCE):
            part = rows[start : start + CARDS_AT_ONCE]
            answers = to_numpy(worth(cards_in(part)))
            if answers.shape not in ((len(part),), (len(part), 1)):
                raise ValueError(f"value must return a number for each of {len(part)} cards, not {answers.shape}.")
            if answers.dtype.kind not in "fiu":
                raise TypeError(f"value must return numbers, not {answers.dtype}.")
            values[start : start + len(part)] = answers.ravel()
        reply, _ = node.child.ask(None, values.tobytes())
    return _reported(reply["result"])
