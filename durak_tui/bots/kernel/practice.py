"""Games among players of every kind, for the net that reads hands to learn from."""

from typing import Any

from durak_tui.bots.kernel.bits import TRUMPS, beside, count, lowest
from durak_tui.bots.kernel.clues import card_score, describe_seat
from durak_tui.bots.kernel.compiler import entry, inner
from durak_tui.bots.kernel.dealing import below, deal, hidden_from, pick
from durak_tui.bots.kernel.net import chance
from durak_tui.bots.kernel.records import PLAYING, WORDS, Brain, State
from durak_tui.bots.kernel.rules import WIN, fork, is_endgame, list_moves, play
from durak_tui.bots.kernel.selfplay import ERROR, SEAT, rival_move

MOST_TURNS = 300
_LOOK_EVERY, _WITHOUT_HISTORY = 12, 30
"""A hand is guessed at one turn in so many, and one guess in so many is told no moves."""


@inner
def _hands_of_size(odds: Any, cards: int, without: int, size: int, sums: Any) -> Any:
    """The sum, over each hand of `size` among the first `cards`, of the product of its odds."""
    for held in range(size + 1):
        sums[held] = held == 0
    for at in range(cards):
        for held in range(size if at != without else 0, 0, -1):
            sums[held] += sums[held - 1] * odds[at]
    return sums[size]


@inner
def _guess(reader: Brain, now: State, seat: int, clues: Any, rows: Any, scratch: Any) -> int:
    """Fill a row for each card that the mover cannot place, and return how many there are.

    The error is that of the card's chance once the size of the hand is allowed for.
    """
    pool = rest = hidden_from(now, now.mover)
    cards, size, odds = count(pool), count(now.hand[seat] & pool), scratch[0]
    for at in range(cards):
        card, rest = lowest(rest), rest & rest - 1
        share = chance(card_score(reader, now, seat, card, clues))
        odds[at] = share / (WIN - share)
        for word in range(WORDS):
            rows[at, word] = reader.inputs[word]
        rows[at, SEAT], rows[at, ERROR] = 0, -WIN * (now.hand[seat] >> card & 1)
    whole = _hands_of_size(odds, cards, -1, size, scratch[1])
    for at in range(cards):
        with_it = odds[at] * _hands_of_size(odds, cards, at, size - 1, scratch[1])
        rows[at, ERROR] += int(WIN * with_it / whole)
    return cards


@entry
def practise(
    reader: Brain,
    player: Brain,
    manners: Any,
    first: State,
    turns: Any,
    clues: Any,
    rows: Any,
    scratch: Any,
) -> int:
    """Play a round under the rules in `first`, guessing into `rows`. Returns how many it used.

    `manners` has a row a seat: its manner as a rival, and the percentage of its moves that slip.
    """
    s, used = first, 0
    deal(player, s, pick(player, s.deck & TRUMPS, 1), below(player, s.players))
    for turn in range(MOST_TURNS):
        if s.durak != PLAYING or is_endgame(s) or used + 52 > len(rows):
            break
        seat, at = (s.mover + 1 + below(player, s.players - 1)) % s.players, 0
        if s.hand[seat] & ~s.seen and below(player, _LOOK_EVERY) == 0:
            told = turn if below(player, _WITHOUT_HISTORY) else 0
            describe_seat(reader, s, beside(s, -told), turns[turn - told : turn], seat, clues)
            used += _guess(reader, s, seat, clues, rows[used:], scratch)
        if list_moves(s) > 1:
            at = rival_move(player, s, manners[s.mover, 0])
            if below(player, 100) < manners[s.mover, 1]:  # Mostly the next dearer card.
                at = min(at + 1, s.choices - 1) if below(player, 3) else below(player, s.choices)
        turns[turn, 0], turns[turn, 1] = s.mover, s.moves[at]
        s = fork(s)
        play(s, turns[turn, 1])
    return used
