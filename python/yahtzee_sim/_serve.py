"""Makes a Python file into an agent. It answers the command's first line of JSON, and then takes messages of bytes."""

import contextlib
import inspect
import json
import os
import sys
from collections.abc import Callable
from io import BufferedReader
from typing import Any, cast

from ._functions import asking_policy, asking_value
from ._layout import Layout
from ._messages import message, receive
from ._models import policy_of_model
from ._version import SERVED_FORMAT


def _parameters(function: Any, arguments: int) -> list[str] | None:
    """The names that it takes after its first `arguments`, or None if it takes any."""
    if policy_of_model(function):
        return []
    found = inspect.signature(getattr(function, "forward", function)).parameters.values()
    return None if any(each.kind is each.VAR_KEYWORD for each in found) else [each.name for each in found][arguments:]


def serve(policy: Any = None, value: Callable[..., Any] | None = None) -> None:
    """Plays `policy(obs, mask)` or `value(cards)` for the command that started this file, until that is done.

    An agent's parameters, as in `./bot.py:risk=2`, are passed as keyword arguments.
    """
    if (policy is None) == (value is None):
        raise TypeError("serve takes one of policy= and value=.")
    kind, ask = ("value", asking_value(value)) if value is not None else ("policy", asking_policy(policy))
    names = _parameters(policy, 2) if value is None else _parameters(value, 1)
    questions = cast(BufferedReader, sys.stdin.buffer)
    if questions.isatty() or not questions.readline():
        print(f"This file is an agent. Try: yahtzee-sim bench --agent {sys.argv[0]}", file=sys.stderr)
        return
    # From here on, whatever the function prints goes to its log.
    with os.fdopen(os.dup(1), "wb") as answers, contextlib.suppress(BrokenPipeError):
        os.dup2(2, 1)
        answers.write(json.dumps({"serve": kind, "format": SERVED_FORMAT, "params": names}).encode() + b"\n")
        answers.flush()
        if not questions.peek(1):
            return
        layout = Layout(receive(questions)[0])
        while questions.peek(1):
            params, data = receive(questions)
            taken = {name: params[name] for name in params if names is None or name in names}
            answers.write(message(b"", ask(layout, data, **taken)))
            answers.flush()
