"""What the bench and exact commands give, for a Python function."""

import contextlib
import io
import numbers
import os
import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from ._connection import Connection, RulesOption
from ._functions import asking_policy, asking_value
from ._messages import Bytes, Fields
from ._opponents import Opponents, ask_with_policies, askings_of, checked_opponents, names_of

Folder = str | os.PathLike[str] | None
CARDS_AT_ONCE = 2**16


def _request(out: Folder, **fields: Any) -> Fields:
    if not isinstance(fields["name"], str):
        raise TypeError(f"name is text, not {type(fields['name']).__name__}.")
    given = {key: value for key, value in fields.items() if value is not None}
    return given if out is None else {**given, "out": os.fspath(out)}


def _whole(value: Any, name: str) -> int:
    if not isinstance(value, numbers.Real) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number, not {type(value).__name__}.")
    if not float(value).is_integer():
        raise ValueError(f"{name} is a whole number, not {value}.")
    return int(float(value))


def _reported(result: Fields) -> Fields:
    for agent in result["agents"]:
        if failure := agent.get("failure"):
            where = "" if failure["game"] is None else f" in game {failure['game']}"
            warnings.warn(f"{agent['name']} failed{where}: {failure['message']}", RuntimeWarning, stacklevel=3)
    for warning in result.get("warnings", []):
        warnings.warn(warning, RuntimeWarning, stacklevel=3)
    return result


def _game_columns(csv: Bytes) -> Fields:
    """The columns of games.csv after the agent's name."""
    header, rows = csv.tobytes().split(b"\n", 1)
    names = header.decode().split(",")[1:]
    if not rows:
        return {name: np.empty(0, np.int64) for name in names}
    table = np.loadtxt(io.BytesIO(rows), np.int64, delimiter=",", usecols=range(1, len(names) + 1), ndmin=2)
    return dict(zip(names, table.T, strict=True))


def evaluate(
    policy: Any,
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
    opponents: Opponents | None = None,
) -> dict[str, Any]:
    """Plays `policy(obs, mask) -> actions` on the dice of `bench --seed`, and returns the result record.

    `policy` may be a Stable-Baselines3 model. With `per_game` and no `out`, the record's `perGame` has each game's
    scores. An illegal action is a `failure` in the record, with a warning. An exception in the policy is raised here.
    With `opponents`, it gets the observations of `YahtzeeSimMatch-v0`, and the record is that of `match`.
    """
    ask = asking_policy(policy)
    if not isinstance(seed, numbers.Integral | str | None):
        raise TypeError(f"seed is a whole number or text, not {type(seed).__name__}.")
    sizes = {"games": _whole(games, "games"), "batchSize": _whole(batch_size, "batch_size")}
    if target is not None:
        sizes["target"] = _whole(target, "target")
    flags = {"review": bool(review), "perGame": bool(per_game), "force": bool(force), "resume": bool(resume)}
    request = _request(out, name=name, seed=None if seed is None else str(seed), **sizes, **flags)
    others = [] if opponents is None else checked_opponents(opponents)
    if others and target is not None:
        raise ValueError("A match is ranked by its wins. Give one of target and opponents.")
    if others and per_game and out is None:
        raise ValueError("With opponents, per_game writes games.csv. Give it a folder with out.")
    if others:
        request["opponents"] = names_of(others)
    node = Connection(rules, len(others))
    with contextlib.closing(node.child):
        reply, data = ask_with_policies(node, [ask, *askings_of(others)], {"call": "evaluate", **request})
    return _reported({**reply["result"], "perGame": _game_columns(data)} if len(data) else reply["result"])


def exact(
    value: Callable[[Any], Any],
    rules: RulesOption = "official",
    out: Folder = None,
    *,
    name: str = "value",
    force: bool = False,
) -> dict[str, Any]:
    """The exact figures of the player that plans each turn for its points plus `value(cards)` of the card left."""
    ask = asking_value(value)
    node = Connection(rules)
    with contextlib.closing(node.child):
        _, data = node.child.ask(_request(out, call="exact", name=name, force=bool(force)))
        rows = node.card_rows(data)
        values = [ask(node, rows[start : start + CARDS_AT_ONCE]) for start in range(0, len(rows), CARDS_AT_ONCE)]
        reply, _ = node.child.ask(None, b"".join(values))
    return _reported(reply["result"])
