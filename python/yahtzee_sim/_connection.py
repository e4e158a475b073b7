"""One rule set in a Node process."""

import os
from collections.abc import Mapping
from typing import Any, TypeVar

from ._child import Child
from ._layout import Layout

RulesOption = str | os.PathLike[str] | Mapping[str, Any]
Self = TypeVar("Self", bound="Connected")


class Connection(Layout):
    def __init__(self, rules: RulesOption, opponents: int = 0) -> None:
        if not isinstance(rules, str | os.PathLike | Mapping):
            raise TypeError(f"rules is a name, a path or a dict, not {type(rules).__name__}.")
        self.child = Child()
        try:
            super().__init__(self.child.ask({"call": "open", "rules": rules, "opponents": opponents})[0])
        except BaseException:
            self.child.close()
            raise


class Connected:
    """Has a Node process of its own, until it is closed."""

    def __init__(self, rules: RulesOption = "official") -> None:
        self._node = Connection(rules)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self._node.rules,)

    def close(self) -> None:
        self._node.child.close()

    def __enter__(self: Self) -> Self:
        return self

    def __exit__(self, *_: Any) -> None:
        self.close()
