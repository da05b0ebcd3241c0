"""The net's inputs that compare hands. It could learn them from the cards, but slowly and badly."""

from durak_tui.bots.kernel.bits import PLAIN, SUIT, TRUMPS, count, lowest, same_ranks
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.records import State
from durak_tui.bots.kernel.rules import next_seat, side


@inner
def at_least(value: int, most: int, at: int) -> int:
    return (1 << min(value, most)) - 1 << at


@inner
def one_hot(value: int, most: int, at: int) -> int:
    return 1 << (at + max(min(value, most), 0))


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
        | at_least(count(theirs & TRUMPS), 5, 36)
        | at_least(count(unseen & TRUMPS), 7, 41)
        | at_least(count(own & TRUMPS & ~_under(theirs | unseen)), 4, 48)
        | at_least(count(theirs & over_mine), 4, 52)
        | at_least(count(unseen & over_mine), 5, 56)
    )


@inner
def plain_matchup(own: int, theirs: int, unseen: int, outside: int, public: int) -> int:
    """The leads in each hand, the cards that would cost a trump, and the ranks that are shared."""
    over_mine, their_ranks = PLAIN & ~_under(own), same_ranks(theirs)
    return (
        at_least(count(same_ranks(own) & SUIT), 9, 0)
        | at_least(count(their_ranks & SUIT), 8, 9)
        | at_least(count(own & PLAIN & ~_under(theirs | unseen)), 5, 17)
        | at_least(count(own & PLAIN & ~_under(theirs)), 6, 22)
        | at_least(count(theirs & over_mine), 6, 28)
        | at_least(count(unseen & over_mine), 11, 34)
        | at_least(count(own & their_ranks), 5, 45)
        | at_least(count(own & ~same_ranks(outside)), 5, 50)
        | at_least(count(own & public), 6, 55)
    )


@inner
def table_matchup(s: State, seat: int, own: int, public: int, taken: int) -> int:
    """What is known of each other hand, and how the nearest opponent on either side suits ours."""
    word, other, left, right, first = 0, seat, 0, 0, True
    for place in range(s.players - 1):
        other = next_seat(s, other)
        gets = taken if other == s.defender else 0
        known = s.hand[other] & public | gets
        held = at_least(count(known & TRUMPS), 3, 0) | at_least(count(known) + 1 >> 1, 5, 3)
        word |= (held | (other == s.attacker) << 8) << 9 * place
        if (s.hand[other] | gets or s.left) and not side(s, seat) >> other & 1:
            left, right, first = known if first else left, known, False
    return (
        word
        | at_least(count(own & PLAIN & _under(left)), 4, 45)
        | at_least(count(right & PLAIN & ~_under(own)), 5, 49)
        | at_least(count(own & same_ranks(right)), 4, 54)
        | at_least(count(own & same_ranks(left)), 4, 58)
    )


@inner
def _unanswered(attacks: int, hand: int) -> int:
    """The cards of `attacks` that nothing in `hand` covers."""
    return attacks & ~_under(hand) & (TRUMPS if hand & TRUMPS else -1)


@inner
def bout_matchup(own: int, theirs: int, unseen: int, ranks: int, waiting: int, defends: int) -> int:
    """How the defender's hand meets the `waiting` cards and those of the `ranks` on the table."""
    guard, addable = (own, theirs & ranks) if defends else (theirs, own & ranks)
    feared = unseen & ranks if defends else 0
    sure, dreaded = _unanswered(own, theirs | unseen), _unanswered(theirs, own)
    a, b, c, d = own & SUIT, own >> 1 & SUIT, own >> 2 & SUIT, own >> 3 & SUIT
    return (
        at_least(count(addable & PLAIN & ~_under(guard)), 3, 0)
        | at_least(count(_unanswered(addable, guard)), 3, 3)
        | at_least(count(addable & TRUMPS), 2, 6)
        | at_least(count(feared & PLAIN & ~_under(own)), 6, 8)
        | at_least(count(_unanswered(feared, own)), 5, 14)
        | at_least(count(waiting), 3, 19)
        | at_least(count(waiting & ~_under(guard)), 3, 22)
        | at_least(count(_unanswered(waiting, guard)), 1, 25)
        | at_least(count(a & b | c & d | (a | b) & (c | d)), 5, 26)
        | at_least(count(a & b & (c | d) | c & d & (a | b)), 3, 31)
        | at_least(count(sure), 5, 34)
        | at_least(count(dreaded), 5, 39)
        | at_least(count(same_ranks(own & ~sure) & SUIT), 6, 44)
        | at_least(count(same_ranks(theirs & ~dreaded) & SUIT), 6, 50)
        | at_least(max(count(own & TRUMPS) - count(theirs & TRUMPS) + 3, 0), 7, 56)
    )
