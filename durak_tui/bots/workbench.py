"""One decision, loaded into the kernel."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from durak_tui.bots.chance import ordered_moves, view_seed
from durak_tui.bots.imagining import imagine
from durak_tui.bots.kernel.bridge import load_round, move_bits
from durak_tui.bots.kernel.playouts import first_impressions
from durak_tui.bots.kernel.records import BRAIN, MOST_DEPTH, STATE, Brain, State, allocate
from durak_tui.bots.nets import install, net_for, read_weights
from durak_tui.engine.moves import Move
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View


class Estimate(NamedTuple):
    """What a move is worth to its seat, in the kernel's WIN units."""

    chance: int
    noise: int = 0
    """The standard error of its gap to the best move."""
    exact: bool = False


@cache
def _brain(net: str) -> Brain:
    brain: Brain = allocate(BRAIN, 1)[0]
    install(brain, read_weights(net))
    return brain


@cache
def _states() -> Any:
    return allocate(STATE, MOST_DEPTH)


def blank(rules: Rules, players: int, seed: int) -> tuple[Brain, State]:
    """The net for a table and a state to fill. Nothing of an earlier decision is left in them."""
    brain = _brain(net_for(rules, players))
    brain.dice, brain.work = seed >> 1, 0
    np.asarray(brain.table).fill(0)
    return brain, _states()[0]


class Workbench:
    def __init__(self, view: View) -> None:
        self.view = view
        self.brain, self.now = blank(view.rules, len(view.counts), view_seed(view))
        load_round(self.now, imagine(view))
        moves = ordered_moves(view)
        bits = np.array([move_bits(move, view.trump) for move in moves], np.int64)
        impressions = np.zeros((2, len(moves)), np.int64)
        first_impressions(self.brain, self.now, bits, impressions)
        order = np.argsort(-impressions[0], kind="stable")
        self.moves: list[Move] = [moves[at] for at in order]
        """The legal moves, in the net's order of preference."""
        self.bits: Any = bits[order]
        self.impressions: Any = impressions[1][order]
