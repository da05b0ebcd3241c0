"""Each seat's chance in a position whose hands are all given, averaged over the stock's order."""

from typing import Any

from durak_tui.bots.kernel.bits import TRUMPS
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import deal, pick, restock
from durak_tui.bots.kernel.playouts import play_out
from durak_tui.bots.kernel.records import Brain, State
from durak_tui.bots.kernel.rules import fork, next_seat, play

AS_IT_IS, ANY_DEAL, ANY_FIRST_DEAL = -1, -2, -3


@inner
def _shuffle_stock(brain: Brain, s: State) -> None:
    cards = 0
    for place in range(1, s.left):
        cards |= 1 << s.stock[place]
    restock(brain, s, cards)


@inner
def _lowest_trump_leads(s: State) -> None:
    held = 0
    for seat in range(s.players):
        held |= s.hand[seat] & TRUMPS
    for seat in range(s.players):
        if s.hand[seat] & held & -held:
            s.opener = s.attacker = s.mover = seat
            s.defender = next_seat(s, seat)
            s.seen |= held & -held


@entry
def outlook(brain: Brain, now: State, first: int, leader: int, samples: int, totals: Any) -> None:
    """Add each seat's chance to `totals`, `samples` times.

    `first` is what happens before it is judged: a move, nothing, or a new deal that `leader` leads.
    """
    for _ in range(samples):
        s = fork(now)
        _shuffle_stock(brain, s)
        if first >= 0:
            play(s, first)
        elif first != AS_IT_IS:
            deal(brain, s, pick(brain, s.deck & TRUMPS, 1), leader)
            if first == ANY_FIRST_DEAL:
                _lowest_trump_leads(s)
        for seat in range(s.players):
            totals[seat] += play_out(brain, fork(s), seat, 1, 0)
