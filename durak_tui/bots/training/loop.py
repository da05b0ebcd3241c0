"""Training one net for a term: play a few games, learn from them, and again.

Nothing depends on how many terms will follow, so a course can be stopped or made longer at will.
"""

from pathlib import Path
from random import Random
from typing import Any

import numpy as np

from durak_tui.bots.kernel.bridge import load_rules
from durak_tui.bots.kernel.records import MOST_DEPTH, STATE, allocate
from durak_tui.bots.kernel.selfplay import COLUMNS, LONGEST, self_play
from durak_tui.bots.nets import FORERUNNERS, hard_weights
from durak_tui.bots.training.learner import Learner
from durak_tui.bots.training.rule_mix import draw_table

_BATCH, _TABLES = 2048, 4
"""A step learns from at least so many positions, played under so many sets of rules."""
_RATE, _WARM_UP, _SLOWING = 7e-4, 50, 8000
"""The learning rate rises for some steps, and is half of `_RATE` after `3 * _SLOWING` of them."""
_AVERAGED, _EVERY = 0.15, 20
"""The weights that are written are an average over about the last 15% of the steps."""


def train_term(net: str, term: int, steps: int, seed: str, folder: Path) -> None:
    """Take `net` through `term`, counted from 0, unless its checkpoint in `folder` is past that."""
    checkpoint, memory = folder / "checkpoints" / f"{net}.npz", None
    if checkpoint.exists():
        with np.load(checkpoint, allow_pickle=False) as arrays:
            memory = dict(arrays)
    done, step = map(int, memory["progress"]) if memory else (0, 0)
    if done > term:
        return
    learner = Learner(hard_weights(FORERUNNERS[net]), memory)
    _learn(learner, net, range(step + 1, step + steps + 1), Random(f"{seed}/{net}/{term}"))
    _save(folder / f"{net}.npz", learner.average_weights())
    _save(checkpoint, learner.memory | {"progress": np.array([term + 1, step + steps])})


def _learn(learner: Learner, net: str, steps: range, dice: Random) -> None:
    brain, state = learner.brain, allocate(STATE, MOST_DEPTH)[0]
    brain.dice = dice.getrandbits(62)
    rows = np.zeros((_BATCH + LONGEST, COLUMNS), np.int64)
    for step in steps:
        used = 0
        for table in range(1, _TABLES + 1):
            load_rules(state, *draw_table(net, dice))
            while used < _BATCH * table // _TABLES:
                used = self_play(brain, state, rows, used)
        rate = _RATE * min(step / _WARM_UP, (1 + step / _SLOWING) ** -0.5)
        learner.learn(rows[:used], rate, step)
        if step % _EVERY == 0:
            learner.average_in(min(_EVERY / (_AVERAGED * step), 1))


def _save(path: Path, arrays: dict[str, Any]) -> None:
    """An interruption leaves the old file whole."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial.npz")
    np.savez_compressed(partial, **arrays)
    partial.replace(path)
