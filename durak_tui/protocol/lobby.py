"""A table apart from its cards: who has sat down, and what they may change about it."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from msgspec import Meta, Struct

from durak_tui.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from durak_tui.protocol.fair_deal import Commitment
from durak_tui.protocol.messages import Phrase
from durak_tui.replay.lines import MAX_NAME

MIN_CLOCK, MAX_CLOCK = 1, 14 * 86_400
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
    member: bool = False


class Stage(StrEnum):
    WAITING = auto()
    PLAYING = auto()
    OVER = auto()


class Remark(Struct, frozen=True, omit_defaults=True):
    """A line of chat before the deal. It is untrusted."""

    name: Name
    text: str = ""
    phrase: Phrase | None = None


class Claimed(Struct, frozen=True):
    """Somebody says that `seat` is theirs. It is `granted` once all who are there have agreed."""

    seat: int
    granted: bool
    yours: bool


class Lobby(Struct, frozen=True, kw_only=True, omit_defaults=True, tag="lobby"):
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
    may: tuple[str, ...] = ()
    """The types of the `Request`s that this visitor may send, and `say` if they may chat."""
    code: str | None = None
    """That of the link to hand out, which the opener can change."""
    watching: tuple[Name, ...] = ()
    """The names of the watchers who have given one."""
    private: bool = False
    """Whether watching is turned off."""
    chat: tuple[Remark, ...] = ()
    score: tuple[int, ...] | None = None
    """Once the series is over."""
    claim: Claimed | None = None
    handover: str | None = None
    """A code that leads another device to this visitor's seat, once."""
    commitment: Commitment | None = None
    """That of the series being played, and otherwise that of the next."""
    series: int = 0
    """The number of that series at this table."""
    salted: bool = False
    """Whether this visitor's seat has given its salt for the next series."""

    def allows(self, request: Struct) -> bool:
        return request.__struct_config__.tag in self.may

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


class NewLink(Struct, frozen=True, tag="new_link"):
    """From now on the old link lets in only those who have a seat."""


class Private(Struct, frozen=True, tag="private"):
    """Turn watching off, or on again."""

    on: bool


class TakeOver(Struct, frozen=True, tag="take_over"):
    """Become the opener, in place of one who has been away for a minute."""


class Regroup(Struct, frozen=True, tag="regroup"):
    """After a series, go back to the lobby, where people can leave and others sit down."""


class Handover(Struct, frozen=True, tag="handover"):
    """Ask for a code with which another device takes this seat."""


class ClaimSeat(Struct, frozen=True, tag="claim"):
    """Ask the others for the `seat` of somebody who is away, as its owner without its secret."""

    seat: int


class Vouch(Struct, frozen=True, tag="vouch"):
    """Answer a claim to a `seat`."""

    seat: int
    agree: bool


Request = NewLink | Private | TakeOver | Regroup | Handover | ClaimSeat | Vouch
"""What a visitor may send only when its lobby's `may` has it."""
Arrangement = Swap | Remove | Fill | Start | Request
