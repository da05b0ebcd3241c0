"""The search's playouts again, with a record of how this bout and the next end in each."""

from typing import Annotated, Any

import numpy as np

from durak_tui.bots.kernel.bits import lowest
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.playout_stats import best_known
from durak_tui.bots.kernel.playouts import dealt_as, play_out
from durak_tui.bots.kernel.records import PLAYING, Brain, State, Wide, dtype_of
from durak_tui.bots.kernel.rules import KIND, TAKE, beaters, fork, list_moves, play, put, side

_LONGEST = 256
"""More moves than a bout can have: 26 cards added and covered, with four passes before each."""
TO_THE_END = 8 << KIND
"""Marks a cover after which its seat takes only when it has a card that it cannot beat."""


class BoutRecord:
    """One bout of a playout. It stays all zeros if the round was over before it."""

    stock: Annotated[list[int], np.int8, 52]
    """As the bout began, bottom first."""
    moves: Annotated[list[int], np.int64, _LONGEST]
    length: Wide
    table: Wide
    defender: Wide
    taken: Wide
    kept: Annotated[list[int], np.int64, 6]
    """Each hand after the last move, before the table is cleared."""
    refilled: Annotated[list[int], np.int64, 6]
    chance: Wide
    """Of the first bout only: what the search makes of the playout."""


BOUT = dtype_of(BoutRecord)


@inner
def _fight_on(s: State) -> int:
    """The best scored move but to take, which is listed last, unless an open card has no answer."""
    waiting, best = s.open, 0
    while waiting:
        if not s.hand[s.mover] & beaters(s, lowest(waiting)):
            return TAKE
        waiting &= waiting - 1
    for at in range(s.choices - 1):
        if s.scores[at] > s.scores[best]:
            best = at
    return s.moves[best]


@inner
def _finish(brain: Brain, s: State, first: int, record: BoutRecord) -> int:
    """Make the move `first`, unless it is -1, and end the bout as the search would.

    Returns how many choices were made for the side that was to move.
    """
    stubborn = first >= 0 and first & TO_THE_END != 0
    ours, choices, move = side(s, s.mover), 0, first ^ TO_THE_END * stubborn
    for place in range(s.left):
        record.stock[place] = s.stock[place]
    while s.durak == PLAYING:
        if move < 0:
            choosing = list_moves(s) > 1
            move = s.moves[best_known(brain, s) if choosing else 0]
            if stubborn and move == TAKE:
                move = _fight_on(s)
            choices += choosing & ours >> s.mover
        record.moves[record.length] = move
        record.length += 1
        last = fork(s)
        put(last, move)
        play(s, move)
        record.table, record.defender = last.open | last.beaten, last.defender
        record.taken, move = last.taking, -1
        for seat in range(s.players):
            record.kept[seat], record.refilled[seat] = last.hand[seat], s.hand[seat]
        if record.table and not s.open | s.beaten:
            break
    return choices


@entry
def follow_moves(
    brain: Brain, now: State, hands: Any, moves: Any, horizon: int, bouts: Any
) -> None:
    """Play out every move in each deal of `hands`, with the same stock for all the moves.

    `bouts` has two records for each move and deal.
    """
    for deal in range(len(hands)):
        world = dealt_as(brain, now, hands[deal])
        for at in range(len(moves)):
            s, record = fork(world), bouts[at, deal, 0]
            choices = _finish(brain, s, moves[at], record)
            record.chance = play_out(brain, fork(s), now.mover, horizon - choices, 0, 0)
            _finish(brain, s, -1, bouts[at, deal, 1])
