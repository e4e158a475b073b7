"""YahtzeeSimMatch-v0: the same games at a table, where the reward is the share of the win."""

from gymnasium.utils import EzPickle
from gymnasium.vector import AutoresetMode

from ._batch import CardOption
from ._connection import RulesOption
from ._env import YahtzeeEnv, YahtzeeVectorEnv
from ._opponents import Opponents, checked_opponents


class YahtzeeMatchEnv(YahtzeeEnv):
    """An opponent is the name of a built-in agent, or a `policy(obs, mask)`. They move inside `step` and `reset`."""

    def __init__(
        self,
        opponents: Opponents = ("optimal",),
        rules: RulesOption = "official",
        card: CardOption = None,
        render_mode: str | None = None,
    ):
        self._opponents = checked_opponents(opponents)
        super().__init__(rules, card, render_mode)
        EzPickle.__init__(self, opponents, rules, card, render_mode)


class YahtzeeMatchVectorEnv(YahtzeeVectorEnv):
    """Many tables in one Node process. A policy among the opponents is asked about all its games at once."""

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Opponents = ("optimal",),
        rules: RulesOption = "official",
        card: CardOption = None,
        render_mode: str | None = None,
        staggered: bool = False,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
    ):
        self._opponents = checked_opponents(opponents)
        super().__init__(num_envs, rules, card, render_mode, staggered, autoreset_mode)
        EzPickle.__init__(self, num_envs, opponents, rules, card, render_mode, staggered, autoreset_mode)
