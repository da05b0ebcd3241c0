"""Guessing the hidden cards. A deal is likely if it explains what the others played and did not.

A guess is a whole story of the round: who got each hidden card, and when. A Markov chain changes
it two cards at a time, so only the moves made while one of those was held are weighed again.
The reader's scores of the cards weigh in too, and decide alone if no move is weighed.
"""

from typing import Any

from durak_tui.bots.kernel.bits import TRUMPS, beside, copy_bytes, count, lowest
from durak_tui.bots.kernel.compiler import entry, inlined, inner
from durak_tui.bots.kernel.dealing import below, hidden_from, pick, redeal
from durak_tui.bots.kernel.history import needed
from durak_tui.bots.kernel.net import DECAY, SURE, recall_moves
from durak_tui.bots.kernel.records import POSITION_BYTES, Brain, State
from durak_tui.bots.kernel.rules import fork, list_moves

TURN_COLUMNS, CARD_COLUMNS = 6, 10
_SEAT, _MOVE, _HELD, _CHANCE, _NEW_HELD, _NEW_CHANCE = range(TURN_COLUMNS)
"""A row of `turns` is a move, its seat's hidden cards then, and how likely they make it (0 if it
is not weighed). The last two are the same for the story that is being tried."""
_HOLDER, _SINCE, _UNTIL = range(7, CARD_COLUMNS)
"""A row of `cards` has the reader's score for that card in each hand, and 0 for the stock. Then it
says who had the card hidden, and from which turn to which."""
_NOBODY = 6

_SHARP, _LOOSE, _LOOSE_SHARE = 12, 3, 30
"""Others are thought to prefer what the net prefers: strongly, with a percentage of mildly."""
_WHIM = 4
"""The percentage of their moves that is put down to chance, so that no deal is ruled out."""
_EVEN = 1 << 20
"""Odds of one to one."""
_HOPELESS = 4
"""A story that is so many times short of the odds that it needs is weighed no further."""


@inner
def _likelihood(brain: Brain, before: State, hidden: int, move: int, s: State) -> int:
    """The chance in 1024 that the mover in `before` makes `move` if it holds `hidden`."""
    brain.work += 2
    copy_bytes(s, before, POSITION_BYTES)
    s.hand[s.mover] = s.hand[s.mover] & s.seen | hidden
    if list_moves(s) == 1:
        return 1024
    best, total, chosen = s.scores[recall_moves(brain, s)], 0, 0
    for at in range(s.choices):
        behind = best - s.scores[at]
        appeal = DECAY[min(behind * _SHARP, SURE)]
        appeal += DECAY[min(behind * _LOOSE, SURE)] * _LOOSE_SHARE // 100
        total += appeal
        chosen += appeal if s.moves[at] == move else 0
    return ((100 - _WHIM) * (chosen * 1024 // total) + _WHIM * 1024 // s.choices) // 100 + 1


@inlined
def _first_story(
    brain: Brain, world: State, past: State, turns: Any, cards: Any, most: int
) -> None:
    """Walk back through the round with the hands of `world`, undoing draws at random."""
    hidden, end = world.moves, len(turns)
    for card in range(52):
        cards[card, _HOLDER], cards[card, _SINCE], cards[card, _UNTIL] = _NOBODY, end, end
    for seat in range(world.players):
        hidden[seat] = 0 if seat == world.mover else world.hand[seat] & ~world.seen
        _label(cards, hidden[seat], _HOLDER, seat)
    weighed = 0
    for at in range(end - 1, -1, -1):
        before, turn = beside(past, at), turns[at]
        for seat in range(world.players):
            if seat != world.mover:
                played = needed(before, turn[_MOVE]) & ~before.seen if seat == turn[_SEAT] else 0
                extra = count(hidden[seat] | played) - count(before.hand[seat] & ~before.seen)
                drawn = pick(brain, hidden[seat], extra)
                hidden[seat] = hidden[seat] ^ drawn | played
                _label(cards, drawn, _SINCE, at + 1)
                _label(cards, played, _HOLDER, seat)
                _label(cards, played, _UNTIL, at)
        turn[_HELD], turn[_CHANCE] = hidden[turn[_SEAT]], 0
        if turn[_HELD] and weighed < most:
            weighed += 1
            turn[_CHANCE] = _likelihood(brain, before, turn[_HELD], turn[_MOVE], beside(world, 1))
    for seat in range(world.players):
        _label(cards, hidden[seat], _SINCE, 0)


@inner
def _label(cards: Any, chosen: int, column: int, value: int) -> None:
    while chosen:
        cards[lowest(chosen), column] = value
        chosen &= chosen - 1


@inner
def _swap(cards: Any, a: int, b: int) -> None:
    for column in (_HOLDER, _SINCE):
        cards[a, column], cards[b, column] = cards[b, column], cards[a, column]


@inner
def _holds(cards: Any, card: int, seat: int, at: int) -> int:
    """`card` as a set of one if `seat` had it hidden at turn `at`, else no cards."""
    row = cards[card]
    return 1 << card if row[_HOLDER] == seat and row[_SINCE] <= at <= row[_UNTIL] else 0


@inner
def _dealt_of(cards: Any, a: int, b: int, among: int) -> int:
    """How many of two cards are `among` these, and were in another seat's first hand."""
    total = 0
    for card in (a, b):
        total += among >> card & (cards[card, _SINCE] == 0) & (cards[card, _HOLDER] != _NOBODY)
    return total


@inner
def _read_score(cards: Any, a: int, b: int) -> int:
    return int(cards[a, cards[a, _HOLDER]] + cards[b, cards[b, _HOLDER]])


@inner
def _try_swap(
    brain: Brain, world: State, past: State, turns: Any, cards: Any, a: int, b: int, lower: int
) -> bool:
    """Let two cards change places in the story, by Metropolis's rule. Returns whether they did."""
    wrong, gain = _dealt_of(cards, a, b, lower), -_read_score(cards, a, b)
    _swap(cards, a, b)
    gain += _read_score(cards, a, b)
    decay = DECAY[min(abs(gain), SURE)]
    odds = (_EVEN << 30) // decay if gain > 0 else _EVEN * decay >> 30
    odds = odds << 10 >> 10 * (1 + _dealt_of(cards, a, b, lower) - wrong)
    bar, first = below(brain, _EVEN) + 1, min(cards[a, _SINCE], cards[b, _SINCE])
    for at in range(len(turns) - 1, first - 1, -1):
        turn = turns[at]
        if odds * _HOPELESS < bar:
            break
        if turn[_CHANCE]:
            held = _holds(cards, a, turn[_SEAT], at) | _holds(cards, b, turn[_SEAT], at)
            held |= turn[_HELD] & ~(1 << a | 1 << b)
            turn[_NEW_HELD], turn[_NEW_CHANCE] = held, turn[_CHANCE]
            if held != turn[_HELD]:
                chance = _likelihood(brain, beside(past, at), held, turn[_MOVE], beside(world, 1))
                odds, turn[_NEW_CHANCE] = min(odds * chance // turn[_CHANCE], 1 << 50), chance
    if odds < bar:
        _swap(cards, a, b)
        return False
    for at in range(first, len(turns)):
        turn = turns[at]
        if turn[_CHANCE]:
            turn[_HELD], turn[_CHANCE] = turn[_NEW_HELD], turn[_NEW_CHANCE]
    return True


@inlined
def _step(brain: Brain, world: State, past: State, turns: Any, cards: Any, lower: int) -> None:
    """Pick a card hidden in a hand, and try another in its place or another time for its draw."""
    brain.work += 4
    unplaced, in_hands = hidden_from(world, world.mover), 0
    for seat in range(world.players):
        in_hands |= world.hand[seat] & unplaced
    a = lowest(pick(brain, in_hands, 1))
    seat = cards[a, _HOLDER]
    if below(brain, 2):
        ever_held = 0
        for card in range(52):
            ever_held |= (cards[card, _HOLDER] == seat) << card
        b = lowest(pick(brain, ever_held, 1))
        if cards[a, _SINCE] != cards[b, _SINCE] and cards[a, _SINCE] <= cards[b, _UNTIL]:
            _try_swap(brain, world, past, turns, cards, a, b, lower)
    elif unplaced & ~world.hand[seat]:
        b = lowest(pick(brain, unplaced & ~world.hand[seat], 1))
        if _try_swap(brain, world, past, turns, cards, a, b, lower):
            for other in range(world.players):
                if world.hand[other] & (1 << a | 1 << b):
                    world.hand[other] ^= 1 << a | 1 << b


@entry
def guess_hands(
    brain: Brain,
    now: State,
    past: State,
    turns: Any,
    cards: Any,
    shown: int,
    weighed: int,
    effort: int,
    hands: Any,
) -> int:
    """Fill `hands` with deals that fit the mover's view, each about as often as it is likely.

    Only the others' latest moves are `weighed`, so many of them.
    Returns how many there was the `effort` for. The first few still owe much to chance.
    """
    world, deadline = fork(now), brain.work + effort
    redeal(brain, world, now.mover)
    _first_story(brain, world, past, turns, cards, weighed)
    lower = TRUMPS & shown - 1 if shown else 0  # One of these would have been shown instead.
    for at in range(len(hands)):
        _step(brain, world, past, turns, cards, lower)
        for seat in range(now.players):
            hands[at, seat] = world.hand[seat]
        if brain.work >= deadline:
            return at + 1
    return len(hands)
