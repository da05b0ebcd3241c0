"""The positions that a round has been through, rebuilt from its moves."""

from typing import Any

from durak_tui.bots.kernel.bits import ALL, TRUMPS, copy_bytes, count, lowest
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import deal, pick
from durak_tui.bots.kernel.records import PLAYING, POSITION_BYTES, Brain, State
from durak_tui.bots.kernel.rules import EXCHANGE, fork, lowest_trump, may_exchange, play


@inner
def _give(s: State, seat: int, cards: int) -> bool:
    """Swap `cards` into a hand, for cards that nobody has seen."""
    while cards & ~s.hand[seat]:
        card, spare = 1 << lowest(cards & ~s.hand[seat]), s.hand[seat] & ~s.seen & ~cards
        spare &= -spare
        if not spare or card & (s.seen | s.discard | s.open | s.beaten):
            return False
        for other in range(s.players):
            if s.hand[other] & (card | spare):
                s.hand[other] ^= card | spare
        for place in range(s.left):
            if s.stock[place] == lowest(card):
                s.stock[place] = lowest(spare)
    return True


@inner
def needed(s: State, move: int) -> int:
    """The cards that a seat must hold to make `move`."""
    return lowest_trump(s) if move == EXCHANGE else move & ALL


@entry
def retrace(brain: Brain, now: State, s: State, history: Any, turned: int, shown: int) -> bool:
    """Fill the array of `s` with the position before each move, true in all that is public.

    `history` has a row a move, which starts with its seat and the move. `turned` is the card
    that the deal turned up, if that is known. Fails unless it began with a full deal.
    """
    copy_bytes(s, now, POSITION_BYTES)
    deal(brain, s, turned or pick(brain, s.deck & TRUMPS, 1), history[0, 0])
    s.seen = turned
    if not _give(s, s.mover, shown):
        return False
    s.seen |= shown
    for at in range(len(history)):
        seat, move = history[at, 0], history[at, 1]
        if s.durak != PLAYING or s.mover != seat or not _give(s, seat, needed(s, move)):
            return False
        if move == EXCHANGE and not may_exchange(s):
            return False
        s = fork(s)
        play(s, move)
    for seat in range(s.players):
        if count(s.hand[seat]) != count(now.hand[seat]):
            return False
    return s.discard == now.discard
