"""The rules again, on bitboards. The tests hold them to the engine, move for move.

A move is one integer: its cards, then the card that it covers, then its kind. The card
of a show is the one shown, which stays in hand; an exchange has no cards.
"""

from durak_tui.bots.kernel.bits import (
    ALL,
    PLAIN,
    SUIT,
    TRUMPS,
    beside,
    copy_bytes,
    count,
    lowest,
    same_ranks,
)
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.records import DRAWN, PLAYING, POSITION_BYTES, State
from durak_tui.engine.rules import HAND_SIZE, MAX_IDLE_BOUTS

ON, KIND = 52, 58
ATTACK, COVER, TRANSFER, TAKE, PASS, SHOW, EXCHANGE = (kind << KIND for kind in range(7))
KINDS = 7 << KIND
WIN = 1 << 14
"""A whole round, as a chance. A draw is half of it."""


@inner
def fork(s: State) -> State:
    """A copy of `s` in the next slot of its array."""
    copy: State = beside(s, 1)
    copy_bytes(copy, s, POSITION_BYTES)
    return copy


@inner
def next_seat(s: State, seat: int) -> int:
    return seat + 1 if seat + 1 < s.players else 0


@inner
def left_of(s: State, seat: int) -> int:
    """The first seat after `seat` that is not out; with teams, the first on its own team."""
    while True:
        seat = next_seat(s, next_seat(s, seat) if s.teams else seat)
        if not s.out >> seat & 1:
            return seat


@inner
def side(s: State, seat: int) -> int:
    return 0b010101 << (seat & 1) & (1 << s.players) - 1 if s.teams else 1 << seat


@inner
def payoff(s: State, seat: int) -> int:
    return WIN // 2 if s.durak == DRAWN else 0 if s.durak >> seat & 1 else WIN


@inner
def under_limit(s: State) -> int:
    """How many more attack cards the limit allows."""
    return (s.limit if s.discard else s.first_limit) - count(s.open) - (count(s.beaten) >> 1)


@inner
def room(s: State) -> int:
    return min(under_limit(s), count(s.hand[s.defender]) - count(s.open))


@inner
def beaters(s: State, card: int) -> int:
    """Every card that covers `card`."""
    higher = ALL & ~((2 << (card | 3)) - 1)
    if card & 3 == 3:
        return higher & TRUMPS
    return TRUMPS | higher & (PLAIN if s.any_suit else SUIT << (card & 3))


@inner
def lowest_trump(s: State) -> int:
    """The deck's lowest trump, as a set of one."""
    return (s.deck & -s.deck) << 3


@inner
def may_exchange(s: State) -> bool:
    if not s.exchange or s.lowest_played or not s.left:
        return False
    return s.hand[s.mover] & lowest_trump(s) != 0


@inner
def _offer(s: State, move: int) -> None:
    s.moves[s.choices] = move
    s.choices += 1


@inner
def _offer_each(s: State, kind: int, cards: int) -> None:
    """One move a card, the cheapest first."""
    for part in (cards & PLAIN, cards & TRUMPS):
        while part:
            _offer(s, kind | part & -part)
            part &= part - 1


@inner
def _offer_sets(s: State, kind: int, cards: int, most: int) -> None:
    """Every set of two to `most` cards of one rank."""
    while cards:
        rank = cards & 15 << (lowest(cards) & ~3)
        cards ^= rank
        subset = rank
        while subset:
            if 1 < count(subset) <= most:
                _offer(s, kind | subset)
            subset = subset - 1 & rank


@inner
def list_moves(s: State) -> int:
    """Put the legal moves in `s.moves`, likely ones first, and return how many there are."""
    s.choices = 0
    hand, table = s.hand[s.mover], s.open | s.beaten
    if may_exchange(s):
        _offer(s, EXCHANGE)
    if not table:
        _offer_each(s, ATTACK, hand)
        if s.sets:
            _offer_sets(s, ATTACK, hand, room(s))
    elif s.mover != s.defender:
        _offer_each(s, ATTACK, hand & same_ranks(table))
        _offer(s, PASS)
    else:
        if s.transfer and not s.beaten and (s.discard or not s.no_first_transfer):
            most = min(under_limit(s), count(s.hand[left_of(s, s.defender)]) - count(s.open))
            if most > 0:
                _offer_each(s, TRANSFER, hand & same_ranks(table))
                _offer_sets(s, TRANSFER, hand & same_ranks(table), most)
            if s.show and not s.showed and most >= 0:
                _offer_each(s, SHOW, hand & same_ranks(table) & TRUMPS)
        waiting = s.open
        while waiting:
            card = lowest(waiting)
            _offer_each(s, COVER | card << ON, hand & beaters(s, card))
            waiting &= waiting - 1
        _offer(s, TAKE)
    return s.choices


@inner
def sort_moves(s: State) -> None:
    """Put the listed moves in the order of their scores, the best first."""
    for end in range(1, s.choices):
        move, score, at = s.moves[end], s.scores[end], end
        while at and score > s.scores[at - 1]:
            s.scores[at], s.moves[at] = s.scores[at - 1], s.moves[at - 1]
            at -= 1
        s.scores[at], s.moves[at] = score, move


@inner
def put(s: State, move: int) -> None:
    """The move alone, before any card is drawn, so it shows the mover nothing new."""
    kind, cards, seat = move & KINDS, move & ALL, s.mover
    s.hand[seat] &= ~cards
    if kind == COVER:
        covered = 1 << (move >> ON & 63)
        s.open ^= covered
        s.beaten |= covered | cards
        s.passed = 0
    elif kind == PASS:
        s.passed |= 1 << seat
    elif kind == TAKE:
        s.taking, s.passed = 1, 0
    elif kind == EXCHANGE:
        s.hand[seat] ^= lowest_trump(s) | 1 << s.stock[0]
        s.seen |= lowest_trump(s)
        s.stock[0] = lowest(lowest_trump(s))
    elif kind == SHOW:
        s.hand[seat] |= cards
        s.seen |= cards
        s.showed, s.attacker, s.defender = 1, seat, left_of(s, seat)
    else:
        s.open |= cards
        if kind == TRANSFER:
            s.attacker, s.defender = seat, left_of(s, seat)
    if s.first_out and not s.left and not s.hand[seat]:
        s.durak = 1 << (1 - seat)


@inner
def next_to_move(s: State) -> int:
    """Who is asked next, or -1 if the bout is over."""
    if s.open and not s.taking:
        return s.defender
    if room(s) <= 0 or (s.taking and not s.pile_on):
        return -1
    barred = s.passed | side(s, s.defender)
    if s.neighbours:
        barred |= ~(1 << s.attacker | 1 << left_of(s, s.defender))
    elif s.attacker_only:
        barred |= ~(1 << s.attacker)
    seat = int(s.attacker)
    for _ in range(s.players):
        if s.hand[seat] and not barred >> seat & 1:
            return seat
        seat = next_seat(s, seat)
    return -1


@inner
def draw_order(s: State, turn: int) -> int:
    """The seat that draws at `turn` of a refill, which has one turn more than there are seats.

    The defender waits for that last turn, unless they opened. -1 stands for nobody.
    """
    waits = s.defender != s.opener
    if turn == s.players:
        return s.defender if waits else -1
    seat = s.opener + turn - (s.players if s.opener + turn >= s.players else 0)
    return -1 if waits and seat == s.defender else seat


@inner
def refill(s: State) -> None:
    for turn in range(s.players + 1):
        seat = draw_order(s, turn)
        while s.left and seat >= 0 and count(s.hand[seat]) < HAND_SIZE:
            s.left -= 1
            s.hand[seat] |= 1 << s.stock[s.left]


@inner
def _end_bout(s: State) -> None:
    taken, table = s.taking, s.open | s.beaten
    if taken:
        s.hand[s.defender] |= table
        s.seen |= table
        s.idle += 1
    else:
        s.discard |= table
        s.idle = 0
    if s.exchange and table & lowest_trump(s):
        s.lowest_played = 1
    s.open = s.beaten = s.passed = s.taking = s.showed = 0
    if s.left:
        refill(s)
    holders = 0
    for seat in range(s.players):
        holders |= (s.hand[seat] != 0) << seat
    s.out = (1 << s.players) - 1 ^ holders
    if holders and not holders & ~side(s, lowest(holders)):
        s.durak = side(s, lowest(holders))
    elif not holders and s.no_draws:
        s.durak = side(s, s.defender)
    elif not holders or s.idle >= MAX_IDLE_BOUTS:
        s.durak = DRAWN
    else:
        stays = not taken and not s.out >> s.defender & 1
        attacker = s.defender if stays else left_of(s, s.defender)
        defender = left_of(s, s.attacker if s.teams else attacker)
        if s.teams and taken:
            attacker, defender = defender, attacker
        s.opener = s.attacker = s.mover = attacker
        s.defender = defender


@inner
def play(s: State, move: int) -> None:
    put(s, move)
    if s.durak == PLAYING and move != EXCHANGE:
        seat = next_to_move(s)
        if seat < 0:
            _end_bout(s)
        else:
            s.mover = seat


@inner
def is_endgame(s: State) -> bool:
    """Whether two seats are left, and each can work out every card."""
    return s.left <= 1 and s.players - count(s.out) == 2
