"""The options that make a variant, and the presets."""

from enum import Enum, auto
from functools import cache
from inspect import get_annotations
from typing import Annotated, Literal

from msgspec import Meta, Struct, inspect

HAND_SIZE = 6
MIN_PLAYERS, MAX_PLAYERS = 2, 6
MIN_LIMIT, MAX_LIMIT = 4, 26
MAX_TARGET = 99
MAX_IDLE_BOUTS = 100
"""This many bouts in a row without a discard draw the round."""

Limit = Annotated[int, Meta(ge=MIN_LIMIT, le=MAX_LIMIT)] | None


class Rules(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A variant of Durak. The defaults are the two-player duel."""

    deck: Literal[24, 36, 52] = 36
    cover: Literal["same-suit", "any-suit"] = "same-suit"
    lead: Literal["single", "set"] = "single"
    limit: Limit = None
    first_limit: Limit = None
    pile_on: bool = False
    transfer: bool = False
    throwers: Literal["all", "neighbours"] = "all"
    teams: bool = False
    ending: Literal["first-out", "last-holder"] = "first-out"
    target: Annotated[int, Meta(ge=1, le=MAX_TARGET)] = 5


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


class Conflict(Enum):
    """Why some rules cannot be played by some number of players."""

    PLAYER_COUNT = auto()
    DECK_TOO_SMALL = auto()
    FIRST_OUT_NEEDS_TWO = auto()
    TEAMS_NEED_FOUR_OR_SIX = auto()
    TEAMS_WITH_TRANSFER = auto()
    TEAMS_WITH_NEIGHBOURS = auto()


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
    return None
