"""Following a seat at a pace that a person can keep up with. The match itself never pauses.

Pauses are counted in beats, whose length is a setting.
"""

import asyncio
from collections.abc import Callable
from contextlib import aclosing, suppress
from typing import assert_never

from durak_tui.engine.events import Dealt, Moved
from durak_tui.engine.moves import Attack, Cover, Exchange, Move, Pass, Resign, Show, Take, Transfer
from durak_tui.present.live.log import SeatLog
from durak_tui.present.live.presenter import FinishedBout, finished_bout, move_in
from durak_tui.protocol.messages import SeatChannel, Snapshot, Update

CARD = 0.8
"""A card is the newest on the table for at least this long."""
LEAD = 0.3
"""The table is seen to be empty for this long."""
BOUT = 1.3
"""A finished bout stays on the table for this long."""


def beats_before(moved: Moved) -> float:
    """How long the last card must have been in sight. Only a card needs a beat of its own."""
    match moved.move:
        case Attack() | Cover() | Transfer() | Show() | Exchange():
            return CARD if moved.table else LEAD
        case Take() | Pass() | Resign():
            return 0
        case _:
            assert_never(moved.move)


class PacedSeat:
    """Holds what is to be on the screen, which may be some moves behind the match."""

    def __init__(self, seat: SeatChannel, beat: Callable[[], float]) -> None:
        """`beat` gives the seconds of a beat."""
        self._seat, self._beat = seat, beat
        self.now: Snapshot | None = None
        self.told = SeatLog()
        self.finished_bout: FinishedBout | None = None
        """A finished bout, left on the table for a moment in place of `now`."""
        self.expected: Move | None = None
        """The person's own move, which is shown without a pause."""
        self.in_sight = asyncio.Event()
        """Cleared while the game should stand still, as something else is on the screen."""
        self._hurried = asyncio.Event()
        self._skipping = False
        self._since = 0.0
        """When the cards last changed."""

    def hurry(self) -> None:
        """Cut the current pause short."""
        self._hurried.set()

    def skip(self) -> None:
        """Make no more pauses until a round is dealt or told again."""
        self._skipping = True
        self.hurry()

    def keep_pace(self) -> None:
        self._skipping = False

    async def follow(self, show: Callable[[Update | None], None]) -> None:
        """Call `show` with each update in its time, and with None for a finished bout."""
        async with aclosing(self._seat.updates()) as updates:
            async for update in updates:
                moved = move_in(update)
                if moved and moved.move != self.expected:
                    await self._pause(beats_before(moved))
                if moved and (beats_before(moved) or moved.move == self.expected):
                    self._since, self.expected = self._time(), None
                self.told.add(update.events)
                lain = self.now and finished_bout(self.now.view, update)
                if lain and self._seconds(BOUT):
                    self.finished_bout = lain
                    show(None)
                    self._since = self._time()
                    await self._pause(BOUT)
                    self._since = self._time()
                if any(isinstance(event, Dealt) for event in update.events):
                    self._skipping, self._since = False, self._time() + self._beat()
                self.now, self.finished_bout = update.now, None
                show(update)

    def _seconds(self, beats: float) -> float:
        return 0 if self._skipping else beats * self._beat()

    def _time(self) -> float:
        return asyncio.get_running_loop().time()

    async def _pause(self, beats: float) -> None:
        self._hurried.clear()
        if self._seconds(beats):
            with suppress(TimeoutError):
                async with asyncio.timeout_at(self._since + self._seconds(beats)):
                    await self._hurried.wait()
        if self.now and not self.now.apart:
            await self.in_sight.wait()
