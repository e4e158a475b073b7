"""Yahtzee for Gymnasium, with perfect play as its yardstick. The rules live in the yahtzee-sim command."""

import importlib
from types import ModuleType

import gymnasium

from ._cards import Cards
from ._command import YahtzeeSimError
from ._env import YahtzeeEnv, YahtzeeVectorEnv
from ._match_env import YahtzeeMatchEnv, YahtzeeMatchVectorEnv
from ._planner import Planner
from ._runs import evaluate, exact
from ._serve import serve
from ._solver import Solver
from ._text import Text
from ._version import VERSION

__version__ = VERSION
__all__ = [
    "Cards",
    "Planner",
    "Solver",
    "Text",
    "YahtzeeEnv",
    "YahtzeeMatchEnv",
    "YahtzeeMatchVectorEnv",
    "YahtzeeSimError",
    "YahtzeeVectorEnv",
    "evaluate",
    "exact",
    "serve",
]

gymnasium.register(
    "YahtzeeSim-v0", entry_point="yahtzee_sim:YahtzeeEnv", vector_entry_point="yahtzee_sim:YahtzeeVectorEnv"
)
gymnasium.register(
    "YahtzeeSimMatch-v0",
    entry_point="yahtzee_sim:YahtzeeMatchEnv",
    vector_entry_point="yahtzee_sim:YahtzeeMatchVectorEnv",
)


def __getattr__(name: str) -> ModuleType:
    # Stable-Baselines3 is optional, and slow to import.
    if name == "sb3":
        return importlib.import_module(".sb3", __name__)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
