"""Cards, suits and decks, and the cards of a bout as they lie on the table."""

from __future__ import annotations

from collections.abc import Iterable
from enum import StrEnum
from typing import Any

RANK_NAMES = {rank: str(rank) for rank in range(2, 11)} | {11: "J", 12: "Q", 13: "K", 14: "A"}
ACE = 14


class Suit(StrEnum):
    """A suit, whose value is its letter. `Suit("h")` and `Suit("♥")` work too."""

    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @classmethod
    def _missing_(cls, value: object) -> Suit | None:
        return _TYPED_SUITS.get(_tidy(value))

    @property
    def sign(self) -> str:
        return "♣♦♥♠"[SUITS.index(self)]


SUITS = tuple(Suit)
_TYPED_SUITS = {
    typed: suit
    for suit, hollow in zip(SUITS, "♧♢♡♤", strict=True)
    for typed in (suit.value, suit.sign, hollow)
}


def _tidy(typed: object) -> str:
    """Drop what keyboards add: case, spaces, and the selectors that make a sign an emoji."""
    return str(typed).upper().replace(" ", "").rstrip("\ufe0e\ufe0f")


class Card(int):
    """A playing card. Cards sort in card order: by rank, then by suit.

    >>> Card("t♥")
    Card('10H')
    >>> Card("9C") < Card("10C"), Card("QS").rank
    (True, 12)
    """

    rank: int
    suit: Suit

    def __new__(cls, text: str) -> Card:
        card = _TYPED_CARDS.get(text) or _TYPED_CARDS.get(_tidy(text))
        if card is None:
            raise ValueError(f"{text!r} is not a card")
        return card

    def __str__(self) -> str:
        return "?" if self is UNKNOWN else RANK_NAMES[self.rank] + self.suit.value

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __reduce__(self) -> tuple[Any, ...]:
        return card_or_unknown, (str(self),)


def _make(rank: int, suit: Suit) -> Card:
    card = int.__new__(Card, 4 * rank + SUITS.index(suit))
    card.rank, card.suit = rank, suit
    return card


Cards = tuple[Card, ...]

ALL_CARDS: Cards = tuple(_make(rank, suit) for rank in RANK_NAMES for suit in SUITS)
_TYPED_CARDS = {
    rank + sign: card
    for card in ALL_CARDS
    for rank in (("10", "T") if card.rank == 10 else (RANK_NAMES[card.rank],))
    for sign, suit in _TYPED_SUITS.items()
    if suit is card.suit
}


UNKNOWN = int.__new__(Card, 4 * (ACE + 1))
"""Stands for a card that a record does not name. It sorts last, and has no rank and no suit."""
vars(UNKNOWN).update(rank=0, suit=None)


def card_or_unknown(text: str) -> Card:
    """As `Card(text)`, but "?" gives UNKNOWN."""
    return UNKNOWN if text == "?" else Card(text)


def named(cards: Iterable[Card]) -> Cards:
    """`cards` without those that are unknown."""
    return tuple(card for card in cards if card is not UNKNOWN)


def deck(size: int) -> Cards:
    """The `size` highest cards, in card order."""
    return ALL_CARDS[-size:]


def cost(card: Card, trump: Suit) -> tuple[bool, Card]:
    """A sort key that puts cheap cards first and trumps last."""
    return card.suit is trump, card


Table = tuple[tuple[Card, Card | None], ...]
"""Attack cards in the order played, each with its cover, or None while it is open."""


def open_cards(table: Table) -> list[Card]:
    return [attack for attack, cover in table if cover is None]


def table_cards(table: Table) -> list[Card]:
    return [card for pair in table for card in pair if card is not None]
