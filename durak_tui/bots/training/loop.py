"""Training one value net for a term: play a few games, learn from them, and again."""

from collections.abc import Callable
from random import Random

import numpy as np

from durak_tui.bots.kernel.bridge import load_rules
from durak_tui.bots.kernel.records import MOST_DEPTH, STATE, allocate
from durak_tui.bots.kernel.selfplay import COLUMNS, LONGEST, self_play
from durak_tui.bots.training.league import League
from durak_tui.bots.training.learner import Learner
from durak_tui.engine.rules import Rules

TableDraw = Callable[[Random], tuple[Rules, int]]

_POSITIONS = 1024
"""At least so many positions are played at one table, with one rival."""
_FIRST_TABLES, _MOST_TABLES, _GROWING = 8, 32, 150
"""A step learns from ever more tables: one more after every so many steps."""


def train(
    learner: Learner, league: League, tables: TableDraw, positions: int, dice: Random
) -> None:
    """Learn from at least so many more `positions`."""
    brain, state = learner.brain, allocate(STATE, MOST_DEPTH)[0]
    brain.dice, league.rival.dice = dice.getrandbits(62), dice.getrandbits(62)
    rows = np.zeros((_POSITIONS + LONGEST, COLUMNS), np.int64)
    goal = learner.positions + positions
    while learner.positions < goal:
        for _ in range(min(_FIRST_TABLES + learner.steps // _GROWING, _MOST_TABLES)):
            rules, players = tables(dice)
            load_rules(state, rules, players)
            manner, rivals = league.draw(dice, players, rules.teams)
            used = 0
            while used < _POSITIONS:
                used = self_play(brain, league.rival, manner, rivals, state, rows, used)
            learner.study(rows[:used])
        learner.learn()
