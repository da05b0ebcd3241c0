"""What one seat knows. Bots get this and nothing more."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from msgspec import Struct

from durak_tui.engine.cards import UNKNOWN, Card, Cards, Suit, Table, deck, open_cards, table_cards
from durak_tui.engine.codec import always_written
from durak_tui.engine.moves import (
    Attack,
    Cover,
    Exchange,
    Move,
    Take,
    Transfer,
    cards_needed,
    cards_of,
)
from durak_tui.engine.rules import Rules, covers, exchange_card


class View(
    Struct, frozen=True, kw_only=True, omit_defaults=True, repr_omit_defaults=True, tag="turn"
):
    """A seat's knowledge of a round. As JSON it is a request of the bot protocol."""

    version: Literal[1] = always_written(1)
    seat: int
    rules: Rules
    trump: Suit
    turned: Card | None
    stock: int
    hand: Cards
    counts: tuple[int, ...]
    known: tuple[Cards, ...]
    shown: tuple[int, Card] | None
    discard: Cards
    table: Table
    opener: int
    attacker: int
    defender: int
    taking: bool
    passed: tuple[int, ...]
    out: tuple[int, ...]
    history: tuple[Move, ...]
    legal: tuple[Move, ...]
    # Only house rules change these, and they are written only then.
    showing: tuple[int, Card] | None = None
    """The seat that has shown a trump to transfer in this bout, and that card."""
    exchanged: tuple[int, Card] | None = None
    """The seat that has made this round's exchange, and the card that it took."""
    lowest_played: bool = False
    """Under `exchange`, whether the lowest trump was on the table in an earlier bout."""


WATCHER = -1
"""The `seat` of somebody who holds no cards, and knows only what all the seats know."""


def defending(view: View) -> bool:
    """Whether an open card waits for the defender's answer."""
    return not view.taking and bool(open_cards(view.table))


def cards_chosen(view: View, move: Move) -> Cards:
    """The cards that a person picks in the hand in order to make `move`."""
    if isinstance(move, Exchange):
        return (exchange_card(view.rules, view.trump),)
    return cards_needed(move)


def likely_meant(view: View, cards: Cards) -> Move:
    """The move that playing `cards` most likely stands for, so that a refusal names its rule."""
    if view.seat != view.defender:
        return Attack(view.seat, cards)
    if len(cards) > 1:
        return Transfer(view.seat, cards)
    waiting = open_cards(view.table)
    aim = next((each for each in waiting if each.suit is cards[0].suit), waiting[0])
    return Cover(view.seat, cards[0], aim)


def distinct(view: View, moves: Iterable[Move]) -> list[Move]:
    """`moves` with only the first of those covers by one card that come to the same.

    They do if the rest of the hand beats the one open card just as it beats the other.
    """
    may_hold = (*view.hand, *filter(None, [view.turned] * view.rules.exchange))

    def effect(move: Move) -> object:
        if not isinstance(move, Cover) or UNKNOWN in may_hold:
            return move
        rest = (card for card in may_hold if card != move.card)
        return move.card, *(covers(card, move.on, view.trump, view.rules) for card in rest)

    first: dict[object, Move] = {}
    for move in moves:
        first.setdefault(effect(move), move)
    return list(first.values())


def unseen(view: View) -> Cards:
    """The cards that the seat cannot place: they are in the stock or in other hands."""
    placed = {view.turned, *view.hand, *view.discard, *table_cards(view.table)}.union(*view.known)
    return tuple(card for card in deck(view.rules.deck) if card not in placed)


def idle_bouts(view: View) -> int:
    """How many bouts in a row have ended without a discard."""
    takes = 0
    for move in reversed(view.history):
        if any(card in view.discard for card in cards_of(move)):
            break
        takes += isinstance(move, Take)
    return max(takes - view.taking, 0)


def in_endgame(view: View) -> bool:
    """Whether two seats are left, and each can work out every card."""
    return view.stock <= 1 and len(view.counts) - len(view.out) == 2


class Sight(NamedTuple):
    """A view, and the two public facts that a bot's request has no need of."""

    view: View
    to_move: int | None
    """None once the round is over."""
    durak: tuple[int, ...] | None
    """The losing seats once the round is over: none for a draw."""
