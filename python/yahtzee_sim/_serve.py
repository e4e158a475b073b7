"""Makes a Python file into an agent. It answers the command's first line of JSON, and then takes messages of bytes."""

import contextlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from io import BufferedReader
from typing import Any, cast

from ._functions import asking_policy, asking_value
from ._layout import MOST_OPPONENTS, Layout
from ._messages import message, receive
from ._models import policy_of_model
from ._modules import callable_of, parameter_names
from ._version import SERVED_FORMAT


def _parameters(function: Any, arguments: int) -> list[str] | None:
    """The names that it takes after its first `arguments`, or None if it takes any."""
    if policy_of_model(function):
        return []
    names = parameter_names(callable_of(function))
    return None if names is None else names[arguments:]


def _described(error: Exception, layout: Layout, answered: bool) -> str:
    # TorchScript puts a traceback of its own before the cause.
    cause = str(error).strip().rsplit("\n", 1)[-1].removeprefix(f"{type(error).__name__}: ")
    text = f"{type(error).__name__}: {cause[:500].rstrip('.')}."
    if answered:
        return text
    rules = layout.rules
    return (
        f"{text} If it was made for another card than that of {rules['name']}, which has {len(rules['boxes'])} boxes, "
        "give its rules with --rules."
    )


def serve(policy: Any = None, value: Callable[..., Any] | None = None, opponents: int = 0) -> None:
    """Plays `policy(obs, mask)` or `value(cards)` for the command that started this file, until that is done.

    An agent's parameters, as in `./bot.py:risk=2`, are passed as keyword arguments. With a number of `opponents`, the
    policy gets the observations of `YahtzeeSimMatch-v0`.
    """
    if (policy is None) == (value is None):
        raise TypeError("serve takes one of policy= and value=.")
    if not isinstance(opponents, int) or not 0 <= opponents <= (MOST_OPPONENTS if value is None else 0):
        raise ValueError(f"opponents is how many a policy sees, from 0 to {MOST_OPPONENTS}; not {opponents!r}.")
    kind, ask = ("value", asking_value(value)) if value is not None else ("policy", asking_policy(policy))
    names = _parameters(policy, 2) if value is None else _parameters(value, 1)
    questions = cast(BufferedReader, sys.stdin.buffer)
    if questions.isatty() or not questions.readline():
        print(f"This file is an agent. Try: yahtzee-sim bench --agent {sys.argv[0]}", file=sys.stderr)
        return
    # From here on, whatever the function prints goes to its log.
    with os.fdopen(os.dup(1), "wb") as answers, contextlib.suppress(BrokenPipeError):
        os.dup2(2, 1)
        greeting = {"serve": kind, "format": SERVED_FORMAT, "params": names, "opponents": opponents}
        answers.write(json.dumps(greeting).encode() + b"\n")
        answers.flush()
        if not questions.peek(1):
            return
        layout = Layout(receive(questions)[0])
        answered = False
        while questions.peek(1):
            params, data = receive(questions)
            taken = {name: params[name] for name in params if names is None or name in names}
            try:
                answers.write(message(b"", ask(layout, data, **taken)))
                answered = True
            except Exception as error:
                # Python may take seconds to exit with PyTorch loaded, which would pass for a time-out.
                traceback.print_exc()
                answers.write(message(json.dumps({"error": _described(error, layout, answered)}).encode(), b""))
            answers.flush()
