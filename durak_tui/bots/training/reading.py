"""Training the net that reads hands, on games among players of every strength and manner."""

from random import Random

import numpy as np

from durak_tui.bots.kernel.bridge import load_rules
from durak_tui.bots.kernel.clues import CLUE_COLUMNS, KINDS_OF_CLUE
from durak_tui.bots.kernel.net import ONE
from durak_tui.bots.kernel.practice import MOST_TURNS, practise
from durak_tui.bots.kernel.records import BRAIN, STATE, allocate
from durak_tui.bots.kernel.selfplay import BY_HABIT, BY_SETS, COLUMNS
from durak_tui.bots.nets import Weights, install
from durak_tui.bots.training.learner import Learner
from durak_tui.bots.training.rule_mix import draw_table

_ROWS, _TABLES = 2048, 12
"""A step learns from about so many cards at each of so many tables."""
_HOW_OFTEN = {"duel": 6, "piling": 6, "transfers": 3, "any-suit": 1, "teams": 2, "crowd": 3}
_MANNERS = (BY_HABIT, BY_SETS, BY_SETS, 0, 0, 0, ONE // 8, ONE // 4, ONE // 2)
_SLIPS = (0, 0, 0, 0, 4, 12, 25)


def train_reader(
    learner: Learner, players: dict[str, list[Weights]], positions: int, dice: Random
) -> None:
    """Learn from at least so many more cards. `players` has value nets for each kind of table."""
    player, first = allocate(BRAIN, 1)[0], allocate(STATE, MOST_TURNS + 4)[0]
    player.dice = dice.getrandbits(62)
    turns = np.zeros((MOST_TURNS, 2), np.int64)
    clues = np.zeros((KINDS_OF_CLUE, CLUE_COLUMNS), np.int64)
    rows, scratch = np.zeros((2 * _ROWS, COLUMNS), np.int64), np.zeros((2, 52))
    goal = learner.positions + positions
    while learner.positions < goal:
        for net in dice.choices(list(_HOW_OFTEN), list(_HOW_OFTEN.values()), k=_TABLES):
            load_rules(first, *draw_table(net, dice))
            install(player, dice.choice(players[net]))
            used = 0
            while used < _ROWS:
                manners = np.array([(dice.choice(_MANNERS), dice.choice(_SLIPS)) for _ in range(6)])
                used += practise(
                    learner.brain, player, manners, first, turns, clues, rows[used:], scratch
                )
            learner.study(rows[:used])
        learner.learn()
