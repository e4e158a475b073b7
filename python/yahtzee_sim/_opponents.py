"""The opponents at a table: built-in agents, which Node plays, and policies, which it asks us about."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ._connection import Connection
from ._functions import asking_policy
from ._layout import MOST_OPPONENTS
from ._messages import Fields, Reply

Opponents = Sequence[Any]
Asking = Callable[..., bytes] | None


def checked_opponents(opponents: Opponents) -> list[Any]:
    if not isinstance(opponents, list | tuple):
        raise TypeError(f'opponents is a list of names and policies, such as ["optimal"]; not {opponents!r}.')
    if not 1 <= len(opponents) <= MOST_OPPONENTS:
        raise ValueError(f"Give 1 to {MOST_OPPONENTS} opponents, not {len(opponents)}.")
    return list(opponents)


def names_of(opponents: Opponents) -> list[str | None]:
    """As Node takes them, with None for a policy."""
    return [each if isinstance(each, str) else None for each in opponents]


def askings_of(players: Opponents) -> list[Asking]:
    return [None if isinstance(each, str) else asking_policy(each) for each in players]


def ask_with_policies(node: Connection, askings: list[Asking], fields: Fields | None, data: bytes = b"") -> Reply:
    """Answers Node's questions to the policies until it has the reply."""
    reply = node.child.ask(fields, data)
    while "policy" in reply[0]:
        ask = askings[reply[0]["policy"]]
        assert ask is not None
        try:
            actions = ask(node, reply[1])
        except BaseException:
            # Node is waiting for the actions, and must hear that none will come.
            with suppress(Exception):
                node.child.ask({"failed": True})
            raise
        reply = node.child.ask(None, actions)
    return reply
