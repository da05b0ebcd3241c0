"""The options that make a variant, and the presets."""

from enum import Enum, auto
from functools import cache
from inspect import get_annotations
from typing import Annotated, Literal

from msgspec import Meta, Struct, inspect
from msgspec.structs import force_setattr

from durak_tui.engine.cards import Card, Cards, Suit, deck
from durak_tui.engine.codec import always_written

HAND_SIZE = 6
MIN_PLAYERS, MAX_PLAYERS = 2, 6
MIN_LIMIT, MAX_LIMIT = 4, 26
MAX_TARGET = 99
MAX_IDLE_BOUTS = 100
"""This many bouts in a row without a discard draw the round."""
MOST_OF_A_SUIT = 4
"""Under `redeal`, a hand may be dealt no more cards of one suit than this."""

Limit = Annotated[int, Meta(ge=MIN_LIMIT, le=MAX_LIMIT)] | None


class Rules(
    Struct,
    frozen=True,
    kw_only=True,
    forbid_unknown_fields=True,
    omit_defaults=True,
    repr_omit_defaults=True,
):
    """A variant of Durak. The defaults are the two-player duel."""

    deck: Literal[24, 36, 52] = always_written(36)
    cover: Literal["same-suit", "any-suit"] = always_written("same-suit")
    lead: Literal["single", "set"] = always_written("single")
    limit: Limit = always_written(None)
    first_limit: Limit = always_written(None)
    pile_on: bool = always_written(False)
    transfer: bool = always_written(False)
    throwers: Literal["all", "neighbours", "attacker"] = always_written("all")
    teams: bool = always_written(False)
    ending: Literal["first-out", "last-holder"] = always_written("first-out")
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] = always_written(5)
    # The house rules are written only when they differ from these defaults, so that a game
    # without them opens in a release that does not know them.
    later_lead: Literal["left", "right", "lowest-trump"] = "left"
    draws: bool = True
    first_transfer: bool = True
    show: bool = False
    exchange: bool = False
    redeal: bool = False

    def __post_init__(self) -> None:
        if self.later_lead == "left":  # msgspec tells a default by identity, not by equality.
            force_setattr(self, "later_lead", "left")


OPTIONS = Rules.__struct_fields__
PRESETS = {
    "duel": Rules(),
    "podkidnoy": Rules(lead="set", limit=6, pile_on=True, ending="last-holder"),
    "perevodnoy": Rules(lead="set", limit=6, pile_on=True, transfer=True, ending="last-holder"),
}


def _values(kind: inspect.Type) -> tuple[object, ...]:
    if isinstance(kind, inspect.UnionType):
        return tuple(value for part in kind.types for value in _values(part))
    if isinstance(kind, inspect.IntType):
        return tuple(range(kind.ge or 0, (kind.le or 0) + 1))
    if isinstance(kind, inspect.LiteralType):
        return tuple(kind.values)
    return (None,) if isinstance(kind, inspect.NoneType) else (False, True)


@cache
def choices(option: str) -> tuple[object, ...]:
    """Every value that an option may have."""
    return _values(inspect.type_info(get_annotations(Rules)[option]))


def nearest_preset(rules: Rules) -> tuple[str, list[str]]:
    """The preset most like `rules`, and the options other than `target` that differ from it."""
    options = [option for option in OPTIONS if option != "target"]
    differences = {
        name: [option for option in options if getattr(rules, option) != getattr(preset, option)]
        for name, preset in PRESETS.items()
    }
    return min(differences.items(), key=lambda item: len(item[1]))


def side(rules: Rules, players: int, seat: int) -> tuple[int, ...]:
    """The seats that win or lose together with `seat`, itself included."""
    return tuple(range(seat % 2, players, 2)) if rules.teams else (seat,)


def first_lead(rules: Rules, number: int) -> Literal["left", "right", "lowest-trump"]:
    """Who leads round `number`: the dealer's left or right, or the holder of the lowest trump."""
    return "lowest-trump" if number == 1 else rules.later_lead


def must_redeal(rules: Rules, hands: tuple[Cards, ...]) -> bool:
    """Whether a deal is void because a hand has too many cards of one suit."""
    return rules.redeal and any(
        sum(card.suit is suit for card in hand) > MOST_OF_A_SUIT for hand in hands for suit in Suit
    )


@cache
def exchange_card(rules: Rules, trump: Suit) -> Card:
    """The deck's lowest trump, which is the one that an exchange gives."""
    return next(card for card in deck(rules.deck) if card.suit is trump)


def is_epaulette(rules: Rules, trump: Suit, card: Card) -> bool:
    """Whether `card` becomes an epaulette if the durak leaves it uncovered in the last bout."""
    return card.suit is not trump and card.rank == (9 if rules.deck == 24 else 6)


def has_effect(option: str, rules: Rules, players: int) -> bool:
    """Whether `option` can make a difference at a table, with the other options as they are."""
    match option:
        case "throwers" | "teams":
            return players > 2
        case "first_transfer" | "show":
            return rules.transfer
        case "draws":
            return rules.ending == "last-holder"
        case "exchange":
            return players * HAND_SIZE < rules.deck
        case "later_lead":
            return rules.target > 1
        case _:
            return True


class Conflict(Enum):
    """Why some rules cannot be played by some number of players."""

    PLAYER_COUNT = auto()
    DECK_TOO_SMALL = auto()
    FIRST_OUT_NEEDS_TWO = auto()
    TEAMS_NEED_FOUR_OR_SIX = auto()
    TEAMS_WITH_TRANSFER = auto()
    TEAMS_WITH_NEIGHBOURS = auto()
    SHOW_NEEDS_TRANSFER = auto()


def conflict(rules: Rules, players: int) -> Conflict | None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        return Conflict.PLAYER_COUNT
    if players * HAND_SIZE > rules.deck:
        return Conflict.DECK_TOO_SMALL
    if rules.ending == "first-out" and players > 2:
        return Conflict.FIRST_OUT_NEEDS_TWO
    if rules.teams and players not in (4, 6):
        return Conflict.TEAMS_NEED_FOUR_OR_SIX
    if rules.teams and rules.transfer:
        return Conflict.TEAMS_WITH_TRANSFER
    if rules.teams and rules.throwers == "neighbours":
        return Conflict.TEAMS_WITH_NEIGHBOURS
    if rules.show and not rules.transfer:
        return Conflict.SHOW_NEEDS_TRANSFER
    return None


def covers(card: Card, attack: Card, trump: Suit, rules: Rules) -> bool:
    if (card.suit is trump) != (attack.suit is trump):
        return card.suit is trump
    return card.rank > attack.rank and (card.suit is attack.suit or rules.cover == "any-suit")
