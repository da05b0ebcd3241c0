"""Training one net: play a few games, learn from them, and again."""

import sys
from random import Random

import numpy as np

from durak_tui.bots.kernel.bridge import load_rules
from durak_tui.bots.kernel.records import BRAIN, MOST_DEPTH, STATE, allocate
from durak_tui.bots.kernel.selfplay import COLUMNS, LONGEST, self_play
from durak_tui.bots.nets import install
from durak_tui.bots.training.learner import Learner, Weights
from durak_tui.bots.training.tables import draw_table

STEP = 16384
"""Positions played between two updates of the playing net."""
_BATCH, _TABLES = 1024, 16
_WARM_UP = 15


def train(net: str, steps: int, rate: float, seed: str, start: Weights | None) -> Weights:
    """The learning rate falls in a line from `rate` to nothing."""
    dice = Random(f"{seed}/{net}")
    rng = np.random.default_rng(dice.getrandbits(64))
    learner = Learner(rng, start)
    brain, states = allocate(BRAIN, 1), allocate(STATE, MOST_DEPTH)
    brain[0].dice = dice.getrandbits(62)
    game = np.zeros((LONGEST, COLUMNS), np.int64)
    rows = np.zeros((STEP + 2 * LONGEST * _TABLES, COLUMNS), np.int64)
    for step in range(steps):
        install(brain[0], learner.whole_weights())
        used = 0
        for _ in range(_TABLES):
            load_rules(states[0], *draw_table(net, dice))
            used += self_play(
                brain[0], states[0], game, rows[used : used + STEP // _TABLES + LONGEST]
            )
        # Short runs of rows stay together for the first layer's sake, but tables are mixed.
        runs = rows[:STEP].reshape(-1, 32, COLUMNS)
        batches = runs[rng.permutation(len(runs))].reshape(-1, _BATCH, COLUMNS)
        now = rate * min((step + 1) / _WARM_UP, 1 - step / steps)
        error = np.mean([learner.learn(batch, now) for batch in batches])
        if step % 500 == 0:
            print(f"{net}: step {step} of {steps}, error {error:.4f}", file=sys.stderr)
    return learner.whole_weights()
