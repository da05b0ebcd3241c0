"""What a match is given by whoever runs it: its options, its bots and its hooks."""

from typing import Annotated, Protocol

from msgspec import Meta, Struct

from durak_tui.engine.moves import Move
from durak_tui.engine.view import View
from durak_tui.files.writing import on_disk
from durak_tui.match.open_replay import OpenReplay
from durak_tui.protocol.messages import Said, is_slow
from durak_tui.workers.errors import ChildError

BOT_SECONDS = 0.5
"""Longer than nearly every decision of `master`, and short enough not to drag."""


class ResumeState(Struct, frozen=True, omit_defaults=True):
    """What a table that is opened again needs besides its replay."""

    round: int = 0
    reserves: tuple[Annotated[float, Meta(ge=0)], ...] = ()
    """The seconds that each seat has left in that `round`. None while all are whole."""
    stand_ins: tuple[int, ...] = ()
    """The people for whom a bot is playing."""
    awaited: tuple[int, ...] = ()
    """For whom the table waits."""
    said: tuple[tuple[int, Said], ...] = ()
    """The latest chat, each line after its place on the timeline."""
    paused: bool = False
    salts: tuple[tuple[int, str], ...] = ()
    """By seat, for the rematch."""
    deadlines: tuple[tuple[int, float], ...] = ()
    """When, by the calendar, each seat's time is up. This and the rest are a slow game's."""
    held: tuple[Move, ...] = ()
    passers: tuple[int, ...] = ()
    ready: tuple[int, ...] = ()


class MatchOptions(Struct, frozen=True, kw_only=True):
    apart: bool = False
    """People are at screens of their own: there are no hints or take-backs but there is chat,
    all who may add cards are asked at once, and a new round waits for everybody."""
    clock: float | None = None
    """Seconds a decision."""
    bot_seconds: float = 0
    """The least time that a bot takes, so that its speed says nothing of its cards."""
    unattended: bool = False
    """Nobody is there to ask for the next round: it is dealt at once, until the series ends."""
    first_serial: int = 1
    """A table that is opened again starts above every serial that it sent before."""
    resume_state: ResumeState = ResumeState()
    """And with the state that its hooks last saved."""
    host_started: float = 0
    """By the calendar. Nobody could move in a slow game just before it."""

    @property
    def slow(self) -> bool:
        return is_slow(self.clock)


class Bots(Protocol):
    async def choose(self, bot: str, view: View) -> Move:
        """One of `view.legal`. Raises ChildError if the bot fails."""


class MatchHooks:
    """Decides what the game cannot, for whoever runs it. Every method is optional."""

    offers_rematch = False

    async def rematch(self, open_replay: OpenReplay) -> OpenReplay | None:
        """The series that follows `open_replay`, or None if it cannot be begun."""
        return None

    async def replace_bot(self, seat: int, failure: ChildError | None) -> str:
        """The bot for a seat whose own has failed or, with no `failure`, is not built in.

        The game waits for the answer. Whatever this raises ends `MatchRunner.run`.
        """
        raise failure or LookupError(f"no bot plays seat {seat}")

    async def save(self, open_replay: OpenReplay, resume_state: ResumeState) -> bool | None:
        """Store the game. Returns whether that worked, or None for a game that is not kept."""
        if not open_replay.path:
            return None
        await on_disk(open_replay.save)
        return open_replay.save_error is None

    def save_failed(self) -> None:
        """A save has failed, and the one before it did not.

        A game at one keyboard goes on in memory. One whose people are apart waits for the disk.
        """
