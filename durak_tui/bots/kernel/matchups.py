"""The net's inputs that compare hands. It could learn them from the cards, but slowly and badly."""

from durak_tui.bots.kernel.bits import PLAIN, SUIT, TRUMPS, count, lowest, same_ranks
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.records import State
from durak_tui.bots.kernel.rules import next_seat, side


@inner
def _at_least(value: int, most: int, at: int) -> int:
    return (1 << min(value, most)) - 1 << at


@inner
def _under(cards: int) -> int:
    """Every card that one of `cards` covers in its own suit."""
    cards >>= 4
    cards |= cards >> 4
    cards |= cards >> 8
    cards |= cards >> 16
    return cards | cards >> 32


@inner
def trump_matchup(own: int, theirs: int, unseen: int, outside: int) -> int:
    """Who has each of the nine highest trumps that are still in play, and whose are unbeatable."""
    live, order = (own | outside) & TRUMPS, 0
    while live:
        card = lowest(live)
        live &= live - 1
        order = order << 4 | own >> card & 1 | (theirs >> card & 1) << 1 | (unseen >> card & 1) << 2
    over_mine = TRUMPS & ~_under(own)
    return (
        order & (1 << 36) - 1
        | _at_least(count(theirs & TRUMPS), 5, 36)
        | _at_least(count(unseen & TRUMPS), 7, 41)
        | _at_least(count(own & TRUMPS & ~_under(theirs | unseen)), 4, 48)
        | _at_least(count(theirs & over_mine), 4, 52)
        | _at_least(count(unseen & over_mine), 5, 56)
    )


@inner
def plain_matchup(own: int, theirs: int, unseen: int, outside: int, public: int) -> int:
    """The leads in each hand, the cards that would cost a trump, and the ranks that are shared."""
    over_mine, their_ranks = PLAIN & ~_under(own), same_ranks(theirs)
    return (
        _at_least(count(same_ranks(own) & SUIT), 9, 0)
        | _at_least(count(their_ranks & SUIT), 8, 9)
        | _at_least(count(own & PLAIN & ~_under(theirs | unseen)), 5, 17)
        | _at_least(count(own & PLAIN & ~_under(theirs)), 6, 22)
        | _at_least(count(theirs & over_mine), 6, 28)
        | _at_least(count(unseen & over_mine), 11, 34)
        | _at_least(count(own & their_ranks), 5, 45)
        | _at_least(count(own & ~same_ranks(outside)), 5, 50)
        | _at_least(count(own & public), 6, 55)
    )


@inner
def table_matchup(s: State, seat: int, own: int, public: int, taken: int) -> int:
    """What is known of each other hand, and how the nearest opponent on either side suits ours."""
    word, other, left, right, first = 0, seat, 0, 0, True
    for place in range(s.players - 1):
        other = next_seat(s, other)
        gets = taken if other == s.defender else 0
        known = s.hand[other] & public | gets
        held = _at_least(count(known & TRUMPS), 3, 0) | _at_least(count(known) + 1 >> 1, 5, 3)
        word |= (held | (other == s.attacker) << 8) << 9 * place
        if (s.hand[other] | gets or s.left) and not side(s, seat) >> other & 1:
            left, right, first = known if first else left, known, False
    return (
        word
        | _at_least(count(own & PLAIN & _under(left)), 4, 45)
        | _at_least(count(right & PLAIN & ~_under(own)), 5, 49)
        | _at_least(count(own & same_ranks(right)), 4, 54)
        | _at_least(count(own & same_ranks(left)), 4, 58)
    )
