"""Yahtzee for Gymnasium, with perfect play as its yardstick. The rules live in the yahtzee-sim command."""

import gymnasium

from ._cards import Cards
from ._command import YahtzeeSimError
from ._env import YahtzeeEnv, YahtzeeVectorEnv
from ._runs import evaluate, exact
from ._solver import Solver
from ._version import VERSION

__version__ = VERSION
__all__ = ["Cards", "Solver", "YahtzeeEnv", "YahtzeeSimError", "YahtzeeVectorEnv", "evaluate", "exact"]

gymnasium.register(
    "YahtzeeSim-v0", entry_point="yahtzee_sim:YahtzeeEnv", vector_entry_point="yahtzee_sim:YahtzeeVectorEnv"
)
