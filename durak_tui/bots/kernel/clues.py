"""What a seat's moves hint about each hidden card, as inputs for the net that reads hands.

A clue is a set of cards that a move passed over, such as the cheaper leads. It says less the more
cards the seat has drawn since, and the less the seat is given to playing its cheapest card.
"""

from typing import Any

from durak_tui.bots.kernel.bits import ALL, PLAIN, SUIT, TRUMPS, beside, count, lowest, same_ranks
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import hidden_from
from durak_tui.bots.kernel.matchups import at_least, one_hot
from durak_tui.bots.kernel.net import evaluate
from durak_tui.bots.kernel.records import WORDS, Brain, State
from durak_tui.bots.kernel.rules import ATTACK, COVER, KINDS, ON, PASS, TAKE, TRANSFER, beaters

KINDS_OF_CLUE, _AGES = 24, 6
_TWICE, _PROVED, _SUSPECTED, _NOW = range(_AGES, _AGES + 4)
CLUE_COLUMNS = _NOW + 1
"""A row of `clues` is one kind. It has the cards so marked at each age and more than once, how
often the seat surely or probably held such a card after all, and the cards that one move marks."""
# The kinds, named for the cards that were not played. The reader has learned them in this order.
_LOWER_LEAD, _FAR_LOWER_LEAD, _PLAIN_LEAD, _SAME_RANK_LEAD, _LOWER_TRUMP_LEAD = range(5)
_SET_LEAD, _HIGHER_LEAD, _LOWER_COVER, _PLAIN_COVER, _LOWER_TRUMP_COVER = range(5, 10)
_MATCHING_COVER, _SAME_RANK_COVER, _TRANSFER, _HIGHER_COVER = range(10, 14)
_PLAIN_DEFENCE, _TRUMP_DEFENCE, _PLAIN_PART_DEFENCE, _TRUMP_PART_DEFENCE = range(14, 18)
_PLAIN_ADD, _PLAIN_PILE, _TRUMP_ADD, _LOWER_ADD, _LARGER_SET, _LARGER_TRANSFER = range(18, 24)
_TELLING = sum(
    1 << kind
    for kinds in (
        (_LOWER_LEAD, _FAR_LOWER_LEAD, _PLAIN_LEAD, _LOWER_TRUMP_LEAD),
        (_LOWER_COVER, _PLAIN_COVER, _LOWER_TRUMP_COVER, _PLAIN_DEFENCE, _TRUMP_DEFENCE),
        (_PLAIN_ADD, _PLAIN_PILE, _LOWER_ADD),
    )
    for kind in kinds
)
"""The kinds that a seat which always plays its cheapest card cannot be holding."""


@inner
def _mark_attack(s: State, cards: int, now: Any) -> None:
    card = lowest(cards)
    lower, rank = (1 << (card & ~3)) - 1, same_ranks(cards)
    cheaper = lower & PLAIN if cards & PLAIN else PLAIN | lower
    if s.open | s.beaten:
        now[_LOWER_ADD] = cheaper & same_ranks(s.open | s.beaten)
        return
    if cards & PLAIN:
        now[_LOWER_LEAD], now[_FAR_LOWER_LEAD] = cheaper & ~(lower >> 8), cheaper & lower >> 8
        now[_HIGHER_LEAD] = SUIT << (card & 3) & ~lower
    else:
        now[_PLAIN_LEAD], now[_LOWER_TRUMP_LEAD] = PLAIN, lower & TRUMPS
    now[_SET_LEAD if s.sets else _SAME_RANK_LEAD] = rank
    now[_LARGER_SET] = rank if count(cards) > 1 else 0


@inner
def _mark_cover(s: State, card: int, covered: int, now: Any) -> None:
    able, lower = beaters(s, covered), (1 << (card & ~3)) - 1
    if card & 3 == 3:
        now[_PLAIN_COVER], now[_LOWER_TRUMP_COVER] = able & PLAIN, able & TRUMPS & lower
    else:
        now[_LOWER_COVER], now[_HIGHER_COVER] = able & PLAIN & lower, able & PLAIN & ~lower
    now[_MATCHING_COVER] = able & same_ranks(s.open | s.beaten)
    now[_SAME_RANK_COVER] = same_ranks(1 << card)


@inner
def _mark(s: State, move: int, now: Any) -> None:
    """Put in `now`, by kind, the cards that `move` in `s` says something about."""
    kind, ranks = move & KINDS, same_ranks(s.open | s.beaten)
    for clue in range(KINDS_OF_CLUE):
        now[clue] = 0
    if s.transfer and not s.beaten and kind in (COVER, TAKE):
        now[_TRANSFER] = ranks
    if kind == ATTACK:
        _mark_attack(s, move & ALL, now)
    elif kind == COVER:
        _mark_cover(s, lowest(move), move >> ON & 63, now)
    elif kind == TRANSFER:
        now[_LARGER_TRANSFER] = ranks
    elif kind == PASS:
        now[_PLAIN_PILE if s.taking else _PLAIN_ADD] = ranks & PLAIN
        now[_TRUMP_ADD] = ranks & TRUMPS
    elif kind == TAKE:
        waiting, several = s.open, count(s.open) > 1
        while waiting:
            able, waiting = beaters(s, lowest(waiting)), waiting & waiting - 1
            now[_PLAIN_PART_DEFENCE if several else _PLAIN_DEFENCE] |= able & PLAIN
            now[_TRUMP_PART_DEFENCE if several else _TRUMP_DEFENCE] |= able & TRUMPS


@inner
def _gather(now: State, past: State, turns: Any, seat: int, clues: Any) -> int:
    """Walk back through the seat's moves to fill `clues`. Returns a word that sums up its play."""
    for clue in range(KINDS_OF_CLUE):
        for column in range(CLUE_COLUMNS):
            clues[clue, column] = 0
    hidden = count(now.hand[seat] & ~now.seen)
    kept = 1024  # The share of its present hidden cards that it already had.
    sure = lately = played = moves = tested = sets = 0
    for at in range(len(turns) - 1, -1, -1):
        before, move = beside(past, at), turns[at, 1]
        cards = move & ALL if turns[at, 0] == seat else 0
        earlier = count(before.hand[seat] & ~before.seen)
        left = earlier - count(cards & ~before.seen)
        if hidden > left:
            kept, lately, sure = kept * left // hidden, sure if left else 0, 0
        hidden, sure, played = earlier, sure | cards & ~before.seen, played | cards
        if turns[at, 0] == seat:
            held = (sure | before.hand[seat] & before.seen) & ~cards
            moves, tested, sets = moves + 1, tested + (held != 0), sets + (count(cards) > 1)
            _mark(before, move, clues[:, _NOW])
            for clue in range(KINDS_OF_CLUE):
                row = clues[clue]
                row[_PROVED] += row[_NOW] & held != 0
                row[_SUSPECTED] += row[_NOW] & lately != 0
                for age in range(_AGES if kept else 0):
                    row[_TWICE] |= row[_NOW] & row[age]
                if kept:
                    row[(1024 - kept + 204) // 205] |= row[_NOW]
    return (
        at_least(moves // 3, 12, 0)
        | at_least(tested // 2, 12, 12)
        | at_least(sets, 3, 24)
        | at_least(count(played & TRUMPS), 5, 27)
        | one_hot(kept // 128, 8, 32)
    )


@inner
def describe_seat(reader: Brain, now: State, past: State, turns: Any, seat: int, clues: Any) -> int:
    """Fill `clues`, and the inputs that are the same for every card that `seat` may hold.

    Returns the seat's lapses: how often it is proved to have passed over its cheapest card.
    """
    words, pool = reader.inputs, hidden_from(now, now.mover)
    for word in range(WORDS):
        words[word] = 0
    words[0], lapses = _gather(now, past, turns, seat, clues), 0
    for clue in range(KINDS_OF_CLUE):
        words[1] |= at_least(clues[clue, _PROVED], 2, 2 * clue)
        words[2] |= at_least(clues[clue, _SUSPECTED], 2, 2 * clue)
        lapses += clues[clue, _PROVED] * (_TELLING >> clue & 1)
    known = now.hand[seat] & now.seen
    words[1] |= at_least(lapses, 8, 48)
    words[3] = (
        at_least(now.left // 2, 14, 0)
        | at_least(count(now.hand[seat] ^ known), 6, 14)
        | at_least(count(pool) // 2, 14, 20)
        | at_least(count(pool & TRUMPS), 8, 34)
        | at_least(count(known), 8, 42)
        | at_least(count(known & TRUMPS), 3, 50)
        | (now.sets | now.pile_on << 1 | now.transfer << 2 | now.any_suit << 3) << 53
        | ((now.players > 2) | now.teams << 1 | (now.deck & 1) << 2) << 57
        | 1 << 62  # Always on: the first layer's bias.
    )
    return lapses


@inner
def card_score(reader: Brain, now: State, seat: int, card: int, clues: Any) -> int:
    """After `describe_seat`: the logarithm of the odds that `card` is in the seat's hand."""
    words, pool = reader.inputs, hidden_from(now, now.mover)
    alike = pool & (TRUMPS if card & 3 == 3 else PLAIN)
    rank, known = same_ranks(1 << card), now.hand[seat] & now.seen
    words[4] = (
        1 << (card >> 2) + 13 * (card & 3 == 3)
        | at_least(count(alike & (1 << (card & ~3)) - 1) + 1 >> 1, 10, 26)
        | at_least(count(alike & ~rank & -(1 << card)) + 1 >> 1, 10, 36)
        | at_least(count(rank & known), 3, 46)
        | at_least(count(rank & pool) - 1, 3, 49)
        | at_least(count(SUIT << (card & 3) & known), 3, 52)
        | (card & 3 == 3) << 55
    )
    for word in range(3):
        marks = 0
        for clue in range(8):
            for age in range(_AGES + 1):
                marks |= (clues[8 * word + clue, age] >> card & 1) << 7 * clue + age
        words[5 + word] = marks
    return evaluate(reader, 0)


@entry
def read_hands(reader: Brain, now: State, past: State, turns: Any, clues: Any, scores: Any) -> int:
    """Give `scores` the score of each card that the mover cannot place, for each other seat.

    Returns all their lapses.
    """
    lapses = 0
    for seat in range(now.players):
        pool = hidden_from(now, now.mover)
        if seat != now.mover:
            lapses += describe_seat(reader, now, past, turns, seat, clues)
            while pool:
                scores[lowest(pool), seat] = card_score(reader, now, seat, lowest(pool), clues)
                pool &= pool - 1
    return lapses
