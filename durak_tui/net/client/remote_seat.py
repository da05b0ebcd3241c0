"""A seat at the far end of a WebSocket: what its player can ask of the table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress

from durak_tui.engine.events import Moved
from durak_tui.files.writing import on_disk
from durak_tui.net.client.listener import TableListener
from durak_tui.net.client.socket import ANSWER_SECONDS, TOO_LATE
from durak_tui.protocol import wire
from durak_tui.protocol.errors import NetError, NetErrorCode
from durak_tui.protocol.links import Link, read_code, read_link
from durak_tui.protocol.lobby import Arrangement, ClaimSeat, Stage
from durak_tui.protocol.messages import (
    MAX_CHAT,
    Command,
    Play,
    Rejected,
    RejectionCause,
    Rematch,
    Say,
    Snapshot,
)
from durak_tui.storage.player_store import PlayerStore
from durak_tui.storage.seats import HeldSeat, Reach

_LEAVING_SECONDS = 3.0


class RemoteSeat(TableListener):
    """A `TableClient` at somebody else's table. `knock` makes one."""

    def __init__(
        self,
        link: Link,
        files: PlayerStore,
        secret: str | None = None,
        public_link: str | None = None,
    ) -> None:
        super().__init__(link, files, secret)
        self._public_link = public_link
        self._running: asyncio.Task[None] | None = None

    @property
    def links(self) -> list[str]:
        link = read_link(self._public_link) if self._public_link else self._link
        return [str(link._replace(code=read_code(self.lobby.code or link.code)))]

    async def enter(self) -> None:
        """Connect, and wait for the lobby. Raises NetError."""
        self._running = asyncio.create_task(self._run())
        await self._until(lambda: self._connections > 0)
        if self.seated and (seat := self.seat):  # The table may have moved to this address.
            addresses = tuple(dict.fromkeys((self._link.base, *seat.addresses)))
            found = {"addresses": addresses, "public_link": self._public_link, "reach": Reach.OPEN}
            await on_disk(lambda: self._files.change_seat(**found))

    async def sit(self, name: str, bot: str | None = None) -> None:
        """Take a free seat, unless this is in one. `bot` says which program will play it.

        Raises NetError, or FileError if the seat's secret cannot be stored.
        """
        if not self.seated and (self.lobby.full or self.lobby.stage is not Stage.WAITING):
            over = self.lobby.stage is Stage.OVER
            raise NetError(NetErrorCode.SERIES_OVER if over else NetErrorCode.TABLE_FULL)
        if self.seat is None or self.seat.reach is Reach.GONE:
            await self._store_secret(name, bot)
        if self.seated:
            await self._pledges.note(self.lobby)
            await self._add_salt(self.lobby)
            return
        salt = await self._pledges.salt_for(self.lobby)
        await self._ask_for(wire.Sit(name, automatic=bot is not None, salt=salt))

    async def adopt_seat(self) -> None:
        """Store a seat that this machine was given without sitting down. Raises FileError."""
        you = self.lobby.you
        if self.seat is None and isinstance(you, int) and (chair := self.lobby.chairs[you]):
            await self.sit(chair.name)
            if self.replay and self.replay.rounds:
                await self._keep(self.replay)

    async def _store_secret(self, name: str, bot: str | None) -> None:
        """Before the seat is asked for, so that no kill can lose the way back to it."""
        assert self._secret
        public = [read_link(self._public_link).base] if self._public_link else []
        self._files.seat = HeldSeat(
            code=self._link.code,
            secret=self._secret,
            name=name,
            addresses=(self._link.base, *public),
            bot=bot,
            public_link=self._public_link,
            as_member=self.membership is not None,
        )
        await self._begin_file()
        if error := self._files.error:
            self._files.seat, self._files.unsaved, self._files.error = None, [], None
            raise error

    async def watch(self, name: str | None = None) -> None:
        """Follow the game without a seat. Raises NetError."""
        await self._ask_for(wire.Watch(name))

    async def _ask_for(self, wish: wire.Sit | wire.Watch) -> None:
        self._wish = wish
        if self._socket and self.lobby.you == "looking":
            await self._socket.send(wish)
        try:
            async with asyncio.timeout(ANSWER_SECONDS):
                await self._until(lambda: self.lobby.you != "looking")
        except TimeoutError:
            raise self.net_error or NetError(NetErrorCode.LINE_DOWN) from None

    async def _until(self, condition: Callable[[], bool]) -> None:
        while not condition() or self.ended:
            if self.ended:
                raise self.net_error or NetError(NetErrorCode.LINE_DOWN)
            await self._changed.wait()

    async def arrange(self, change: Arrangement | Say) -> Rejected | None:
        """Raises FileError if the secret for a seat that is claimed cannot be stored."""
        if isinstance(change, ClaimSeat) and (chair := self.lobby.chairs[change.seat]):
            self._claimed = True
            if self.seat is None or self.seat.reach is Reach.GONE:
                await self._store_secret(chair.name, None)
        return await self._do(change, 0) if self._socket else TOO_LATE

    async def send(self, command: Command, seen: int) -> Rejected | None:
        """While the connection is down, this waits: the command is sent when it is back."""
        if isinstance(command, Say) and len(command.text) > MAX_CHAT:
            return Rejected(RejectionCause.CHAT_TOO_LONG)
        if command == Rematch():
            command = Rematch(await self._pledges.salt_for(self.lobby))
        before, connections, moves = self.now, self._connections, self._moves_told()
        rejected = await self._do(command, seen)
        if rejected != TOO_LATE or connections == self._connections or not (before and self.now):
            return rejected
        # A host that was opened again knows none of its old serials.
        if isinstance(command, Play) and any(
            isinstance(event, Moved) and event.number > moves and event.move == command.move
            for event in self._events
        ):
            return None
        unchanged = seen == before.serial and _position(before) == _position(self.now)
        return await self.send(command, self.now.serial) if unchanged else rejected

    def _moves_told(self) -> int:
        return next((e.number for e in reversed(self._events) if isinstance(e, Moved)), 0)

    async def _do(self, command: Command | Arrangement, seen: int) -> Rejected | None:
        if self.ended:
            return TOO_LATE
        with self._pending.asking(command, seen) as (message, answer):
            if self._socket:
                await self._socket.send(message)
            return await answer

    async def linger(self, seconds: float) -> None:
        """Nobody gets the file from a guest."""

    async def leave(self) -> None:
        if self.seated and self.lobby.stage is Stage.WAITING and self._socket:
            self._leaving = True
            await self._socket.send(wire.Leave())
            with suppress(TimeoutError, NetError):  # The host answers by sending us away.
                async with asyncio.timeout(_LEAVING_SECONDS):
                    await self._until(lambda: False)

    async def aclose(self) -> None:
        if self._running:
            self._running.cancel()
            await asyncio.wait([self._running])
        self._end(None)
        never_seated = self._connections > 0 and not self.seated and self.lobby.you == "looking"
        waits = never_seated and self.lobby.claim and self.lobby.claim.yours
        await on_disk(self._files.give_up if never_seated and not waits else self._files.close)


def _position(now: Snapshot) -> object:
    return now.round, now.score, now.view.history, now.view.hand
