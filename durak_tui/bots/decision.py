"""One decision, loaded into the kernel."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from durak_tui.bots.kernel.bridge import load_round, move_bits
from durak_tui.bots.kernel.playouts import first_impressions
from durak_tui.bots.kernel.records import BRAIN, MOST_DEPTH, STATE, Brain, State, allocate
from durak_tui.bots.nets import WEIGHTS, install, net_for, read_weights
from durak_tui.bots.randomness import ordered_moves, view_seed
from durak_tui.engine.bout import advance
from durak_tui.engine.guessing import guess_position
from durak_tui.engine.legality import legal_moves
from durak_tui.engine.moves import Exchange, Move
from durak_tui.engine.rules import Rules
from durak_tui.engine.view import View


class Estimate(NamedTuple):
    """What a move is worth to its seat, in the kernel's WIN units."""

    chance: int
    noise: int = 0
    """The standard error of its gap to the best move."""
    exact: bool = False


@cache
def brain_of(net: str) -> Brain:
    brain: Brain = allocate(BRAIN, 1)[0]
    install(brain, read_weights(WEIGHTS / f"{net}.npz"))
    return brain


@cache
def _states() -> Any:
    return allocate(STATE, MOST_DEPTH)


def blank(rules: Rules, players: int, seed: int) -> tuple[Brain, State]:
    """The net for a table and a state to fill. Nothing of an earlier decision is left in them."""
    brain = brain_of(net_for(rules, players))
    brain.dice, brain.work = seed >> 1, 0
    for learned in (brain.table, brain.recalled, brain.node_views):
        np.asarray(learned).fill(0)
    return brain, _states()[0]


class Decision:
    def __init__(self, view: View) -> None:
        self.view = view
        self.brain, self.now = blank(view.rules, len(view.counts), view_seed(view))
        load_round(self.now, guess_position(view))
        moves = ordered_moves(view)
        bits, impressions = self._look_at(self.now, moves)
        order = np.argsort(-impressions[0], kind="stable")
        self.moves: list[Move] = [moves[at] for at in order]
        """The legal moves, in the net's order of preference."""
        self.bits: Any = bits[order]
        self.impressions: Any = impressions[1][order]
        self.deals: Any = None
        """The likely hands that `sample` played its moves out in."""
        self.lapses = 0
        """How often `likely_hands` found that another seat had passed over its cheapest card."""

    def after_exchange(self) -> tuple[Any, Any]:
        """The `bits` and the `impressions` of the moves that can follow the seat's exchange."""
        state, scratch = advance(guess_position(self.view), Exchange(self.view.seat)), _states()[1]
        load_round(scratch, state)
        bits, impressions = self._look_at(scratch, legal_moves(state))
        return bits, impressions[1]

    def _look_at(self, s: State, moves: list[Move]) -> tuple[Any, Any]:
        bits = np.array([move_bits(move, self.view.trump) for move in moves], np.int64)
        impressions = np.zeros((2, len(moves)), np.int64)
        first_impressions(self.brain, s, bits, impressions)
        return bits, impressions
