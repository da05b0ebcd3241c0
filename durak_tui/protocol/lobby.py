"""A table before its first deal: who has sat down, and what its opener may change."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta, Struct

from durak_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from durak_tui.replay.lines import MAX_NAME

MIN_CLOCK, MAX_CLOCK = 1, 3600
RESERVE = 3
"""A round's reserve, in decisions."""

Name = Annotated[str, Meta(min_length=1, max_length=MAX_NAME)]
Seconds = Annotated[int, Meta(ge=MIN_CLOCK, le=MAX_CLOCK)]
Secret = Annotated[str, Meta(pattern="^[0-9a-f]{32}$", max_length=32)]
SEAT_COUNT = Meta(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)


class Plan(Struct, frozen=True, kw_only=True):
    """A table to open. Each of the `seats` is `friend`, a bot, or the one `human` who opens it."""

    rules: Rules
    seats: Annotated[tuple[str, ...], SEAT_COUNT]
    name: Name
    clock: Seconds | None = None


class Chair(Struct, frozen=True, omit_defaults=True):
    """A seat that is taken. The `name` and the `bot` are untrusted."""

    name: Name
    bot: str | None = None
    away: bool = False


class Stage(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    OVER = auto()


class Lobby(Struct, frozen=True, kw_only=True, tag="lobby"):
    """A table as one visitor finds it."""

    rules: Rules
    clock: Seconds | None
    chairs: Annotated[tuple[Chair | None, ...], SEAT_COUNT]
    """None for a free seat."""
    opener: int
    """The seat of whoever opened the table, who may arrange it."""
    watchers: int
    stage: Stage
    you: int | Literal["watching", "looking"]
    """The visitor's seat, if they have one."""

    @property
    def full(self) -> bool:
        return None not in self.chairs

    @property
    def yours(self) -> bool:
        """Whether this visitor may arrange the table."""
        return self.you == self.opener


class Swap(Struct, frozen=True, tag="swap"):
    """Move whoever is in `seat` to the seat `to`, and the other way round."""

    seat: int
    to: int


class Remove(Struct, frozen=True, tag="remove"):
    """Free a seat of its guest or its bot."""

    seat: int


class Fill(Struct, frozen=True, tag="fill"):
    """Give a free seat, or a bot's, to a built-in bot."""

    seat: int
    bot: str


class Start(Struct, frozen=True, tag="start"):
    """Deal. Every seat must be taken."""


Arrangement = Swap | Remove | Fill | Start
