"""Each seat's chance in a position whose hands are all given, averaged over the stock's order."""

from typing import Any

from durak_tui.bots.kernel.bits import SUIT, TRUMPS, count
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import deal, pick, restock
from durak_tui.bots.kernel.playouts import play_out
from durak_tui.bots.kernel.records import Brain, State
from durak_tui.bots.kernel.rules import fork, next_seat, play
from durak_tui.engine.rules import MOST_OF_A_SUIT

AS_IT_IS = -1
LEFT_LEADS, LOWEST_TRUMP_LEADS, RIGHT_LEADS = -2, -3, -4
"""A new deal, by who leads it."""


@inner
def _shuffle_stock(brain: Brain, s: State) -> None:
    cards = 0
    for place in range(1, s.left):
        cards |= 1 << s.stock[place]
    restock(brain, s, cards)


@inner
def _must_redeal(s: State) -> bool:
    for seat in range(s.players if s.even_suits else 0):
        for suit in range(4):
            if count(s.hand[seat] & SUIT << suit) > MOST_OF_A_SUIT:
                return True
    return False


@inner
def _give_lead(s: State, seat: int) -> None:
    s.opener = s.attacker = s.mover = seat
    s.defender = next_seat(s, seat)


@inner
def _lowest_trump_leads(s: State) -> None:
    held = 0
    for seat in range(s.players):
        held |= s.hand[seat] & TRUMPS
    for seat in range(s.players):
        if s.hand[seat] & held & -held:
            _give_lead(s, seat)
            s.seen |= held & -held


@inner
def _any_deal(brain: Brain, s: State, lead: int, dealer: int) -> None:
    while True:
        deal(brain, s, pick(brain, s.deck & TRUMPS, 1), next_seat(s, dealer))
        if not _must_redeal(s):
            break
    if lead == LOWEST_TRUMP_LEADS:
        _lowest_trump_leads(s)
    elif lead == RIGHT_LEADS:
        _give_lead(s, (dealer or s.players) - 1)


@entry
def seat_chances(
    brain: Brain, now: State, first: int, dealer: int, samples: int, totals: Any
) -> None:
    """Add each seat's chance to `totals`, `samples` times.

    `first` is what happens before it is judged: a move, nothing, or a new deal by `dealer`.
    """
    for _ in range(samples):
        s = fork(now)
        _shuffle_stock(brain, s)
        if first >= 0:
            play(s, first)
        elif first != AS_IT_IS:
            _any_deal(brain, s, first, dealer)
        for seat in range(s.players):
            totals[seat] += play_out(brain, fork(s), seat, 1, 0, 0)
