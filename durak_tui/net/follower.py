"""Following somebody else's table over one line after another, and keeping what it tells."""

import asyncio
import random
import secrets
import time
from functools import partial

from durak_tui.files.writing import on_disk
from durak_tui.home.seats import Reach
from durak_tui.net import wire
from durak_tui.net.distrust import check_sane
from durak_tui.net.feed import Feed
from durak_tui.net.keeper import Keeper
from durak_tui.net.line import Line, connect
from durak_tui.net.links import Link
from durak_tui.net.pending import Pending
from durak_tui.table.lobby import Lobby, Stage
from durak_tui.table.messages import Update
from durak_tui.table.trouble import NetError, Trouble

_FIRST_PAUSE, _LONGEST_PAUSE = 0.02, 2.0
_NO_WAY_BACK = (Trouble.REMOVED, Trouble.TABLE_CLOSED, Trouble.TABLE_EXPIRED)


class Follower(Feed):
    """The half of a `RemoteSeat` that listens. It reconnects by itself."""

    def __init__(self, link: Link, keeper: Keeper, secret: str | None) -> None:
        super().__init__(keeper)
        self._link, self._secret = link, secret
        self._window = secrets.token_hex(8)
        self._wish: wire.Sit | wire.Watch | None = None
        self._pending = Pending()
        self._line: Line | None = None
        self._greeted: Line | None = None
        """The latest connection, which becomes `_line` once the game has been told over it."""
        self._lines = 0
        """How many connections have been welcomed."""

    @property
    def seated(self) -> bool:
        return self._lines > 0 and isinstance(self.lobby.you, int)

    async def _run(self) -> None:
        """Until the table is lost for good, or this is cancelled."""
        pause = _FIRST_PAUSE
        try:
            while True:
                began = time.monotonic()
                try:
                    await self._converse()
                except NetError as error:
                    if not (self._lines and error.trouble.passes):
                        await on_disk(partial(self._let_go, error.trouble))
                        self._end(error)
                        return
                    self.trouble = self.trouble or error  # The first cause says the most.
                    self._announce()
                    self._pending.line_fell()
                if time.monotonic() - began > _LONGEST_PAUSE:
                    pause = _FIRST_PAUSE
                await asyncio.sleep(pause * random.uniform(0.5, 1))
                pause = min(2 * pause, _LONGEST_PAUSE)
        finally:
            self._end(None)
            self._pending.give_up()

    def _let_go(self, trouble: Trouble) -> None:
        """The table is lost. Note how, so that `resume` does not choose it ahead of other games."""
        if trouble in _NO_WAY_BACK:
            self._keeper.give_up()
        elif trouble is not Trouble.SECOND_WINDOW and self.seat and self.seat.reach is Reach.OPEN:
            self._keeper.change_seat(reach=Reach.SET_ASIDE)
        self._keeper.close()

    async def _converse(self) -> None:
        """Follow the table over one connection, until it raises NetError."""
        async with connect(self._link.base, again=self._lines > 0) as line:
            lobby = await self._greet(line)
            try:
                await self._arrive(line, lobby)
                while True:
                    await self._hear(line, await line.receive())
            finally:
                self._line = None

    async def _greet(self, line: Line) -> Lobby:
        again = self._lines > 0
        await line.send(
            wire.Hello(wire.PROTOCOL, self._link.code, self._secret, self._window, again)
        )
        self._secret = (await line.expect(wire.Welcome)).secret
        return await line.expect(Lobby)

    async def _arrive(self, line: Line, lobby: Lobby) -> None:
        check_sane(lobby, len((self.lobby if self._lines else lobby).chairs))
        had_a_seat = self.seated or (
            self.seat and self.seat.seeds and lobby.stage is not Stage.WAITING
        )
        if had_a_seat and lobby.you == "looking":
            raise NetError(Trouble.REMOVED)
        self.lobby, self._greeted = lobby, line
        # The game comes first, so that a command that is sent again can be judged by it.
        caught_up = lobby.stage is Stage.WAITING or lobby.you == "looking"
        while not caught_up:
            await self._hear(line, message := await line.receive())
            caught_up = isinstance(message, Update)
        self.trouble, self._line = None, line
        self._lines += 1
        self._announce()
        # Taken now, as whatever is sent from here on goes straight down the new line.
        waiting = self._pending.messages
        if self._wish and lobby.you == "looking":
            await line.send(self._wish)
        for unanswered in waiting:
            await line.send(unanswered)

    async def _hear(self, line: Line, message: wire.FromHost) -> None:
        seats = len(self.lobby.chairs)
        match message:
            case Lobby():
                check_sane(message, seats)
                self.lobby = message
                self._announce()
            case Update():
                check_sane(message, seats)
                await self._take_in(message, partial(line.expect, wire.File))
            case wire.EarlierFile():
                await self.receive_earlier(message)
            case wire.Answer(number, rejected):
                if rejected:
                    check_sane(rejected, seats)
                self._pending.answer(number, rejected)

    async def _confirm(self, seed: str) -> None:
        if self._greeted:
            await self._greeted.send(wire.Kept(seed))
