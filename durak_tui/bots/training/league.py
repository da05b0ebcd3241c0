"""Whom a net plays while it learns. Against itself alone, it would learn to beat only itself."""

from random import Random

from durak_tui.bots.kernel.net import ONE
from durak_tui.bots.kernel.records import BRAIN, Brain, allocate
from durak_tui.bots.kernel.selfplay import BY_HABIT, BY_SETS
from durak_tui.bots.nets import Weights, install

_ITSELF, _EARLIER, _STRANGER, _HABIT, _SETS = range(5)
_SHARES = (70, 14, 8, 4, 4)
"""The percentage of positions that is learned against each of those."""


class League:
    def __init__(self, earlier: list[Weights], strangers: list[Weights]) -> None:
        """The net's `earlier` selves, and nets from other seeds. With neither, it plays itself."""
        self.rival: Brain = allocate(BRAIN, 1)[0]
        self._nets = {_EARLIER: earlier or strangers, _STRANGER: strangers or earlier}

    def draw(self, dice: Random, players: int, teams: bool) -> tuple[int, int]:
        """Get a rival ready. Returns its manner, and a bit for each seat that it plays."""
        kind = dice.choices(range(len(_SHARES)), _SHARES)[0]
        if kind == _ITSELF or not self._nets[_EARLIER]:
            return 0, 0
        seats = 0b101010 if teams else dice.randrange(1, 1 << players - 1) << 1
        if kind not in self._nets:
            return BY_HABIT if kind == _HABIT else BY_SETS, seats
        install(self.rival, dice.choice(self._nets[kind]))
        return dice.choice((0, ONE // 4, ONE // 2)), seats
