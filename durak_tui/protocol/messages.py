"""What passes between a match and a seat. Nothing here can hold a `Round` or a seed."""

from collections.abc import AsyncGenerator
from enum import StrEnum, auto
from typing import Annotated, Protocol

from msgspec import Meta, Struct

from durak_tui.engine.events import RoundEvent
from durak_tui.engine.moves import Move
from durak_tui.engine.refusal import Refusal
from durak_tui.engine.view import WATCHER, Sight, View

MAX_CHAT = 200
CHAT_LINES, CHAT_SECONDS = 5, 10
"""A seat may say so many things in so many seconds."""
STAND_IN_AFTER = 60
"""How many seconds a person must be away before the others may give their seat to a bot."""
IDLE_AFTER = 180
"""The same for somebody who is connected, and keeps a table with no clock waiting."""
SLOW_CLOCK = 3600
"""From so many seconds a move, a game is slow: it has no reserve, and runs by the calendar."""

Salt = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]


def is_slow(clock: float | None) -> bool:
    return clock is not None and clock >= SLOW_CLOCK


class Phrase(StrEnum):
    """Something said with one key, which each reader sees in their own language."""

    HELLO = auto()
    GOOD_LUCK = auto()
    WELL_PLAYED = auto()
    OOPS = auto()
    ONE_MOMENT = auto()
    THANKS = auto()


class Play(Struct, frozen=True, tag="play"):
    """Make a move or, while an earlier seat is still asked to add cards, answer in advance."""

    move: Move


class NextRound(Struct, frozen=True, tag="next_round"):
    """Be ready for the next deal."""


class Rematch(Struct, frozen=True, omit_defaults=True, tag="rematch"):
    """Be ready for another series with the same seats."""

    salt: Salt | None = None


class Decline(Struct, frozen=True, tag="decline"):
    """Turn down the offer of a rematch, or withdraw it."""


class Pause(Struct, frozen=True, tag="pause"):
    """Agree to stop the clocks. Without `on`: turn that down, withdraw it, or start them again."""

    on: bool


class Back(Struct, frozen=True, tag="back"):
    """Take one's seat back from the bot that was given it while one was idle."""


class PassForMe(Struct, frozen=True, tag="pass_for_me"):
    """In a slow game, have the host pass whenever this seat has nothing to add."""

    on: bool


class TakeBack(Struct, frozen=True, tag="take_back"):
    """Go back to before this seat's last real choice in the round. The round counts as helped."""


class Hint(Struct, frozen=True, tag="hint"):
    """Own up to a hint, which a seat works out from its own view. The round counts as helped."""


class Say(Struct, frozen=True, tag="say"):
    """Chat: a `phrase`, or else a `text`."""

    text: str = ""
    phrase: Phrase | None = None


class StandIn(Struct, frozen=True, tag="stand_in"):
    """Give a `seat` whose owner is away to a bot, until they return."""

    seat: int


Courtesy = Decline | Pause | Back | PassForMe
"""What a seat may send only when its snapshot's `may` has it."""
Command = Play | NextRound | Rematch | TakeBack | Hint | Say | StandIn | Courtesy


class Action(StrEnum):
    """What a seat may do besides the moves in `Snapshot.legal`."""

    NEXT_ROUND = auto()
    REMATCH = auto()
    TAKE_BACK = auto()
    HINT = auto()
    RESIGN = auto()
    SAY = auto()


class RejectionCause(StrEnum):
    ILLEGAL = auto()
    """The move breaks the rule that the `refusal` names."""
    TOO_LATE = auto()
    """The game has moved on from what the seat had seen."""
    NOT_ALLOWED = auto()
    """The snapshot does not offer that to this seat."""
    CHAT_TOO_LONG = auto()
    CHAT_TOO_FAST = auto()


class Rejected(Struct, frozen=True, tag="rejected"):
    """A command that changed nothing."""

    cause: RejectionCause
    refusal: Refusal | None = None


class Began(Struct, frozen=True, tag="began"):
    """Forget every earlier event: a series is told from its start."""


class TakenBack(Struct, frozen=True, tag="taken_back"):
    """Forget the last round's events, from its `Dealt` on: what is left of it is told again."""


class TooLate(Struct, frozen=True, tag="too_late"):
    """A card that this seat added in advance no longer fits, and stays in its hand."""

    move: Move


class TimedOut(Struct, frozen=True, tag="timed_out"):
    """The clock of `seat` ran out, so the referee answered for it."""

    seat: int


class Said(Struct, frozen=True, tag="said"):
    """Chat. The `text` is untrusted."""

    seat: int
    text: str = ""
    phrase: Phrase | None = None


class Presence(Struct, frozen=True, tag="presence"):
    """A person has gone or come back, or a bot has begun to stand in for them."""

    seat: int
    away: bool
    stand_in: str | None = None


Event = RoundEvent | Began | TakenBack | TooLate | TimedOut | Said | Presence


class Occupant(Struct, frozen=True, omit_defaults=True):
    """Who sits in a seat. The `name` and the `bot` are untrusted."""

    name: str
    bot: str | None = None
    away: bool = False
    replaceable: bool = False
    """Away or idle for long enough that `StandIn` is accepted."""
    stand_in: str | None = None


class TimeLeft(Struct, frozen=True):
    """A seat's seconds as the update was sent. While `running`, `decision` is spent first."""

    decision: float
    reserve: float
    running: bool


class Snapshot(Struct, frozen=True, kw_only=True, omit_defaults=True):
    """The game now, as one seat knows it."""

    serial: int
    """Rises with every update, take-backs and rematches included."""
    view: View
    players: tuple[Occupant, ...]
    round: int
    score: tuple[int, ...]
    to_move: int | None
    """Whose move the rules say it is. None once the round is over."""
    durak: tuple[int, ...] | None
    """The losing seats once the round is over: none for a draw."""
    finished: bool
    awaited: tuple[int, ...]
    """Who has yet to answer: to move, to add cards or be done, or to be ready for more."""
    legal: tuple[Move, ...]
    """The moves that this seat may send now, which may be before its turn to add cards."""
    held: Move | None
    """What this seat has answered in advance, and the referee has yet to play."""
    actions: tuple[Action, ...]
    clocks: tuple[TimeLeft, ...]
    """One a seat, or none at a table without a clock."""
    apart: bool
    """Whether the people are at screens of their own, so that the game waits for nobody's menu."""
    saved: bool | None
    """Whether the last save succeeded. None for a game that is not kept."""
    may: tuple[str, ...] = ()
    """The types of the courtesies that this seat may send."""
    declined: int | None = None
    """Who has turned down or withdrawn the last offer of a rematch."""
    pausing: tuple[int, ...] = ()
    """Who has asked for the clocks to stop."""
    paused: bool = False
    passes: bool = False
    """Whether the host passes for this seat when it has nothing to add."""

    def allows(self, courtesy: Struct) -> bool:
        return courtesy.__struct_config__.tag in self.may

    @property
    def offering(self) -> list[int]:
        """Who has offered a rematch."""
        ready = (s for s in self.people if s not in self.awaited and not self.players[s].stand_in)
        return list(ready) if self.finished and self.apart else []

    @property
    def seat(self) -> int:
        return self.view.seat

    @property
    def sight(self) -> Sight:
        return Sight(self.view, self.to_move, self.durak)

    @property
    def stalled(self) -> bool:
        """Whether the table is waiting for the host's disk."""
        return self.saved is False and self.apart

    @property
    def watching(self) -> bool:
        return self.view.seat == WATCHER

    @property
    def people(self) -> list[int]:
        return [seat for seat, player in enumerate(self.players) if player.bot is None]


class Update(Struct, frozen=True, tag="update"):
    """What has happened since the last update, and where it leads."""

    events: tuple[Event, ...]
    now: Snapshot


class SeatChannel(Protocol):
    """One seat's updates and commands, in this process or at the far end of a connection."""

    def updates(self) -> AsyncGenerator[Update, None]:
        """Every change from now on, in order. It ends when the table closes.

        The first update starts with `Began` and tells the whole series so far, with its chat, as
        does any that follows a gap. Each later one holds at most one move.
        """

    async def send(self, command: Command, seen: int) -> Rejected | None:
        """Act on the snapshot whose serial is `seen`. None means that it was accepted.

        The effect comes through `updates`. Sending the same command with the same `seen` again
        is safe: it is carried out once.
        """
