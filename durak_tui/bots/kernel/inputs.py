"""What the net is told about a position: only what one seat knows, as words of bits."""

from durak_tui.bots.kernel.bits import PLAIN, SUIT, TRUMPS, count, lowest, same_ranks
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.matchups import (
    bout_matchup,
    one_hot,
    plain_matchup,
    table_matchup,
    trump_matchup,
)
from durak_tui.bots.kernel.records import Brain, State
from durak_tui.bots.kernel.rules import (
    beaters,
    draw_order,
    is_endgame,
    lowest_trump,
    next_seat,
    next_to_move,
    room,
    side,
)
from durak_tui.engine.rules import HAND_SIZE

CARD_WORDS = 7


@inner
def _by_rank(cards: int) -> int:
    """For each rank, whether there are at least one, two and three of it, trumps aside."""
    a, b, c = cards & SUIT, cards >> 1 & SUIT, cards >> 2 & SUIT
    return (a | b | c) | (a & b | a & c | b & c) << 1 | (a & b & c) << 2


@inner
def _sort_suits(brain: Brain, own: int, other: int) -> None:
    """Plain suits differ only in name, so put them in an order that does not depend on it."""
    for low in (0, 1, 0):
        a, b = own >> low & SUIT, own >> low + 1 & SUIT
        if a == b:
            a, b = other >> low & SUIT, other >> low + 1 & SUIT
        if a > b:
            suit = SUIT << low
            own ^= ((own ^ own >> 1) & suit) * 3
            other ^= ((other ^ other >> 1) & suit) * 3
            for word in range(CARD_WORDS):
                cards = brain.inputs[word]
                brain.inputs[word] = cards ^ ((cards ^ cards >> 1) & suit) * 3


@inner
def _after_refill(s: State, seat: int, taken: int) -> int:
    """Were the bout to end now: the stock left, the seat's draw, and who gets the last card."""
    left, drawn, last = int(s.left), 0, 0
    for turn in range(s.players + 1):
        drawer = draw_order(s, turn)
        if left and drawer >= 0:
            held = count(s.hand[drawer] | (taken if drawer == s.defender else 0))
            cards = min(max(HAND_SIZE - held, 0), left)
            left -= cards
            drawn += cards * (drawer == seat)
            last = 0 if left else 1 if drawer == seat else 2
    return one_hot(min(left, 12 + left // 4), 21, 0) | one_hot(drawn, 6, 22) | 1 << 29 + last


@inner
def describe(brain: Brain, s: State, seat: int) -> None:
    """Fill `brain.inputs` for the position that `seat` has just put a move into.

    The rival is the defender or, for the defender, the attacker. Cards that are being taken
    count as already in the taker's hand, and those of a beaten attack as gone.
    """
    defending = seat == s.defender
    rival = s.attacker if defending else s.defender
    goes_on = next_to_move(s) >= 0
    table = s.open | s.beaten
    taken = table if s.taking else 0
    on_table = table if goes_on and not s.taking else 0
    public = s.deck if is_endgame(s) else s.seen
    own = s.hand[seat] | (taken if defending else 0)
    theirs = s.hand[rival] & public | (0 if defending else taken)
    unseen = s.deck & ~(s.hand[seat] | public | table | s.discard)

    friends = foes = crowd = 0
    other = seat
    for place in range(s.players - 1):
        other = next_seat(s, other)
        if other != rival:
            known = s.hand[other] & public
            friends |= known if side(s, seat) >> other & 1 else 0
            foes |= 0 if side(s, seat) >> other & 1 else known
        if s.players > 2:
            held = count(s.hand[other])
            crowd |= one_hot(min(held, 5 + held // 4), 8, 11 * place)
            crowd |= (other == rival) << 11 * place + 9 | (s.passed >> other & 1) << 11 * place + 10

    words = brain.inputs
    words[0], words[1], words[2], words[3], words[4] = own, theirs, foes, friends, unseen
    words[5], words[6] = s.open & on_table, s.beaten & on_table
    _sort_suits(brain, own | (0 if s.taking else table), unseen | theirs)

    ranks = same_ranks(table) if goes_on else 0
    words[7] = _by_rank(own) | ranks & TRUMPS
    words[8] = _by_rank(theirs) | (1 << s.stock[0] if s.left else 0)
    words[9] = _by_rank(unseen) | own & s.seen & TRUMPS
    words[10] = crowd | one_hot(s.players - count(s.out) - 2, 4, 55) | s.teams << 60

    rival_holds = count(s.hand[rival] | (0 if defending else taken))
    phase = s.taking + (4 if defending else 2 * (s.passed >> seat & 1))
    words[11] = (
        one_hot(count(own), 17, 0)
        | one_hot(rival_holds, 17, 18)
        | one_hot(rival_holds - count(theirs), 6, 36)
        | one_hot(count(own & TRUMPS), 5, 43)
        | 1 << 49 + phase
        | (not goes_on) << 56
        | (seat == s.attacker) << 57
        | (seat == s.opener) << 58
        | (s.left == 0) << 59
        | (s.left == 1) << 60
        | 1 << 62  # Always on: the first layer's bias.
    )
    words[12] = (
        _after_refill(s, seat, taken)
        | (one_hot(room(s), 5, 32) if goes_on else 0)
        | one_hot(count(own & ranks & PLAIN), 3, 38)
        | one_hot(count(theirs & ranks), 3, 42)
        | one_hot(count(unseen & ranks), 9, 46)
        | one_hot(count(on_table) >> 1, 5, 56)
    )
    words[13] = _house_rules(s) | _answers(s, on_table, own if defending else theirs, unseen)
    outside = theirs | unseen | foes | friends
    words[14] = trump_matchup(own, theirs, unseen, outside | (1 << s.stock[0] if s.left else 0))
    words[15] = plain_matchup(own, theirs, unseen, outside, public | taken)
    words[16] = table_matchup(s, seat, own, public, taken) if s.players > 2 else 0
    words[17] = bout_matchup(own, theirs, unseen, ranks, s.open & on_table, defending)


@inner
def _house_rules(s: State) -> int:
    few_throwers = s.neighbours | s.attacker_only & ~s.teams
    flags = s.any_suit | s.sets << 1 | s.pile_on << 2 | s.transfer << 3 | few_throwers << 4
    sizes = (s.limit <= 4) | (s.limit <= 7) << 1 | (s.deck & 1) << 2 | (count(s.deck) == 24) << 3
    later = s.no_draws | s.attacker_only << 1 | s.show << 2 | s.showed << 3
    later |= (s.no_first_transfer & s.transfer & (s.discard == 0)) << 4
    if s.exchange and s.left and not s.lowest_played and 1 << s.stock[0] != lowest_trump(s):
        later |= 1 << 5
    return flags | s.first_out << 5 | sizes << 6 | later << 34


@inner
def _answers(s: State, on_table: int, known: int, unseen: int) -> int:
    """How easily the defender can cover the highest open card."""
    waiting = s.open & on_table
    if not waiting:
        return 0
    while waiting & waiting - 1:
        waiting &= waiting - 1
    good = beaters(s, lowest(waiting))
    return (
        one_hot(count(known & good & PLAIN), 2, 10)
        | one_hot(count(known & good & TRUMPS), 2, 13)
        | one_hot(count(unseen & good & PLAIN), 8, 16)
        | one_hot(count(unseen & good & TRUMPS), 8, 25)
    )
