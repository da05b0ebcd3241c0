"""What happens in a round, as events that can be cut down to what some seats know."""

from collections.abc import Container
from typing import assert_never

from msgspec import Struct
from msgspec.structs import replace

from durak_tui.engine.cards import Card, Cards, Suit, Table
from durak_tui.engine.layout import Setup
from durak_tui.engine.moves import Move


class Dealt(Struct, frozen=True, kw_only=True, tag="dealt"):
    """A round begins."""

    round: int
    dealer: int
    attacker: int
    trump: Suit
    turned: Card | None
    shown: tuple[int, Card] | None
    cut: Cards
    """The card that each seat drew for the first deal of a series; later, none."""
    set_up: bool
    hands: tuple[Cards | None, ...]
    """None for a hand that may not be seen."""
    redeals: int = 0
    """How many times the cards were dealt again. Nobody is told whose hand it was for."""


class CardSwap(Struct, frozen=True):
    """The cards of an exchange, which everybody sees."""

    given: Card
    taken: Card


class Moved(Struct, frozen=True, kw_only=True, tag="moved"):
    """Move `number` of the series, with the `table` and the `taking` that it was made to."""

    number: int
    move: Move
    bout: int
    table: Table
    taking: bool
    swap: CardSwap | None = None
    """Only for an `Exchange`."""


class Draw(Struct, frozen=True):
    seat: int
    count: int
    cards: Cards | None
    """None if they may not be seen."""


class BoutEnded(Struct, frozen=True, kw_only=True, tag="bout_ended"):
    """The `table` goes to the defender or the discard, and hands are refilled."""

    table: Table
    defender: int
    taken: bool
    draws: tuple[Draw, ...]
    out: tuple[int, ...]
    """The seats that have just run out of cards."""


class Epaulettes(Struct, frozen=True):
    """The low cards that the durak could not cover in the last bout, and now wears."""

    seat: int
    cards: Cards


class RoundEnded(Struct, frozen=True, kw_only=True, tag="round_ended"):
    """A round is over, and no longer a secret: `setup` and `moves` are the whole of it."""

    durak: tuple[int, ...]
    stalled: bool
    """It was drawn by too many bouts without a discard."""
    score: tuple[int, ...]
    finished: bool
    """It was the last of the series."""
    setup: Setup
    moves: tuple[Move, ...]
    epaulettes: Epaulettes | None = None


RoundEvent = Dealt | Moved | BoutEnded | RoundEnded


def known_to(seats: Container[int], event: RoundEvent) -> RoundEvent:
    """`event` without the cards that are hidden from all of `seats`."""
    match event:
        case Dealt():
            hands = (hand if seat in seats else None for seat, hand in enumerate(event.hands))
            return replace(event, hands=tuple(hands))
        case BoutEnded():
            draws = (d if d.seat in seats else replace(d, cards=None) for d in event.draws)
            return replace(event, draws=tuple(draws))
        case Moved() | RoundEnded():
            return event
        case _:
            assert_never(event)
