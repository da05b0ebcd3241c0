"""What lets the solver skip work without changing its answers."""

from durak_tui.bots.kernel.bits import ALL, SUIT, TRUMPS, count, lowest, mix, same_ranks
from durak_tui.bots.kernel.compiler import inner
from durak_tui.bots.kernel.records import State
from durak_tui.bots.kernel.rules import ATTACK, COVER, KINDS, ON, PASS, beaters, sort_moves


@inner
def runs_out(s: State) -> bool:
    """Whether the leader wins with no stock left, as all but one of its cards must be taken."""
    own, theirs = s.hand[s.mover], s.hand[s.defender]
    if count(own) == 1 and count(theirs) == 1:
        return False
    rest, answerable = own, 0
    while rest and answerable < 2:
        card = rest & -rest
        rest ^= card
        passed_on = s.transfer and same_ranks(card) & (theirs | own ^ card)
        answerable += passed_on != 0 or beaters(s, lowest(card)) & theirs != 0
    return answerable < 2


@inner
def shape_key(s: State, hero: int) -> int:
    """A hash of a lead with no stock left, which ignores gaps in the ranks and names of suits."""
    ranks = same_ranks(s.hand[s.attacker] | s.hand[s.defender]) & SUIT
    own = theirs = packed = 0
    while ranks:
        own |= (s.hand[s.attacker] >> lowest(ranks) & 15) << packed
        theirs |= (s.hand[s.defender] >> lowest(ranks) & 15) << packed
        ranks, packed = ranks & ranks - 1, packed + 4
    key = 0
    for suit in range(3):
        key += mix(own >> suit & SUIT | (theirs >> suit & SUIT) << 1 | 4) >> 2
    flags = (s.attacker == hero) | (s.discard != 0) << 1
    return mix(key ^ mix(own & TRUMPS | (theirs & TRUMPS) >> 1 | flags))


@inner
def cover_in_order(s: State) -> None:
    """Keep only the covers of the lowest open card. To cover some and then take gains nothing."""
    kept, first = 0, lowest(s.open)
    for at in range(s.choices):
        move = s.moves[at]
        s.moves[kept] = move
        kept += move & KINDS != COVER or move >> ON & 63 == first
    s.choices = kept


@inner
def pile_on_in_order(s: State, before: State) -> None:
    """List only the pass and the moves that `before` has yet to try: the rest repeat its work."""
    s.choices = 0
    for at in range(before.choices):
        s.moves[s.choices] = before.moves[at]
        s.choices += at >= before.tried or before.moves[at] == PASS


@inner
def lead_singly(s: State) -> None:
    """Drop the sets, which are listed last: their cards can be added, whether covered or taken."""
    while count(s.moves[s.choices - 1] & ALL) > 1:
        s.choices -= 1


@inner
def _promise(s: State, move: int) -> int:
    """How likely a move is to win soon. The numbers are fitted to keep proofs of 14 cards small."""
    kind, cards, table = move & KINDS, move & ALL, s.open | s.beaten
    if not cards:
        return 0
    own = s.hand[s.mover]
    theirs = s.hand[s.attacker] ^ s.hand[s.defender] ^ own
    rank, trump = lowest(cards) - lowest(s.deck) >> 2, cards & TRUMPS != 0
    if kind == COVER:
        return 150 - rank - 24 * trump - 6 * count(same_ranks(cards) & ~same_ranks(table) & theirs)
    if kind != ATTACK:
        return 100 - 24 * trump + 8 * count(cards)
    if table:
        return (25 if s.taking else 40) - 2 * rank - 24 * trump
    must_take = not beaters(s, lowest(cards)) & theirs
    mates = count(same_ranks(cards) & own)
    return 2 * mates + 4 * count(cards) + 5 * must_take - 4 * rank - 34 * trump


@inner
def order_moves(s: State) -> None:
    for at in range(s.choices):
        s.scores[at] = _promise(s, s.moves[at])
    sort_moves(s)
