"""JSON for any struct that holds cards."""

from collections.abc import Callable
from typing import Any, TypeVar

import msgspec

from durak_tui.engine.cards import Card

T = TypeVar("T")

encode = msgspec.json.Encoder(enc_hook=str).encode

DECODE_ERRORS = (msgspec.DecodeError, UnicodeError, RecursionError)
"""All that a decoder raises on bad input."""


def decoder(kind: Any, card: Callable[[str], Card] = Card) -> "msgspec.json.Decoder[Any]":
    def hook(_type: type, typed: Any) -> Card:
        if not isinstance(typed, str):
            raise TypeError('Expected a card such as "10H"')
        return card(typed)

    return msgspec.json.Decoder(kind, dec_hook=hook)


def always_written(default: T) -> T:
    """A field's default, in a struct that leaves its other fields out while they have theirs."""
    value: T = msgspec.field(default_factory=lambda: default)
    return value
